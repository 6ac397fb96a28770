#include "streams/kinesis/kinesis_job.h"

#include <algorithm>

#include "base/bytes.h"
#include "storage/despite_failures.h"
#include "storage/log_holds.h"
#include "storage/renewal.h"
#include "streams/kinesis/destination.h"

namespace sandglass::streams {

std::optional<Time> KinesisJob::next_due() {
  if (delivery_ == nullptr) return std::nullopt;
  match_senders();
  const bool has_work =
      std::ranges::any_of(senders_, [](const auto& entry) { return entry.second.has_work(); });
  return has_work ? std::optional{Time{}} : std::nullopt;
}

void KinesisJob::step() {
  for_each_despite_failures(senders_, [](auto& entry) {
    if (entry.second.has_work()) entry.second.step();
  });
}

void KinesisJob::renew(Renewal& renewal) {
  for (const auto& successor : renewal.successors) {
    TableDraft& table = *successor.second;
    if (table.definition().role != TableRole::Listed) continue;
    for (KinesisDestination& destination : table.alter().kinesis) {
      destination.settles_at = table.now();
    }
    if (table.definition().live_destination() == nullptr) continue;
    KinesisDestination& live = table.alter().kinesis.back();
    // The new log's sequence numbers start again, and must not give the old events' ids.
    live.id = random_bits();
    LogHolds{table}.hold(hold_name(live), {table.progress().log.next});
  }
}

void KinesisJob::match_senders() {
  std::erase_if(senders_, [&](const auto& entry) {
    return entry.second.is_finished() || !store_.catalog().find(entry.first.first);
  });
  const TableNews::Inbox news = store_.news().take(inbox_);
  if (news.all) {
    for (const TableRef& table : store_.catalog().all()) add_senders(table);
  }
  for (const auto& [id, table] : news.tables) add_senders(table);
}

void KinesisJob::add_senders(const TableRef& table) {
  const DefinitionRef definition = table->definition();
  for (const KinesisDestination& destination : definition->kinesis) {
    if (!table->progress().holds.contains(hold_name(destination))) continue;
    senders_.try_emplace({table->id(), destination.id}, store_, *delivery_, doorbell_, table,
                         destination);
  }
}

}  // namespace sandglass::streams
