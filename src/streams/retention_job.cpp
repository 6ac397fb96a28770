#include "streams/retention_job.h"

#include <algorithm>

#include "storage/log_holds.h"
#include "storage/oldest_held.h"
#include "streams/feed.h"
#include "streams/stream.h"

namespace sandglass::streams {
namespace {

// Records are trimmed a little late, so that each commit frees many.
constexpr Duration kSlack = std::chrono::seconds{1};

bool has_readers(const TableProgress& progress, const StreamDefinition& stream) {
  const std::string prefix = reader_hold_prefix(stream.label);
  const auto hold = progress.holds.lower_bound(prefix);
  return hold != progress.holds.end() && hold->first.starts_with(prefix);
}

}  // namespace

RetentionJob::RetentionJob(Store& store)
    : store_{store}, agenda_{store, [this](const TableRef& table) { return due_for(*table); }} {}

void RetentionJob::step() {
  agenda_.for_each_due([&](const TableRef& table) {
    store_.commit(table, Cause::User, [&](TableDraft& draft) { trim(draft); });
  });
}

std::optional<Time> RetentionJob::due_for(Table& table) const {
  const DefinitionRef definition = table.definition();
  std::optional<Time> due;
  for (const StreamDefinition& stream : definition->streams) {
    if (stream.closed_at) {
      if (has_readers(table.progress(), stream)) continue;
      due = earliest(due, *stream.closed_at + kRetention + kSlack);
      continue;
    }
    const std::optional<Time> oldest = watch_oldest_held(store_, table, hold_name(stream));
    if (oldest) due = earliest(due, *oldest + kRetention + kSlack);
  }
  return due;
}

void RetentionJob::trim(TableDraft& table) const {
  const Time oldest_kept = table.now() - kRetention;
  const auto lapsed = [&](const StreamDefinition& stream) {
    return stream.closed_at && *stream.closed_at < oldest_kept &&
           !has_readers(table.progress(), stream);
  };
  const std::uint64_t first_kept =
      store_.view().log(table.definition().id).first_at_or_after(oldest_kept);
  for (const StreamDefinition& stream : table.definition().streams) {
    if (lapsed(stream)) {
      LogHolds{table}.release(hold_name(stream));
    } else {
      LogHolds{table}.hold(hold_name(stream),
                           Hold::of_stream(std::max(first_kept, stream.first_sequence)));
    }
  }
  if (std::ranges::any_of(table.definition().streams, lapsed)) {
    std::erase_if(table.alter().streams, lapsed);
  }
}

}  // namespace sandglass::streams
