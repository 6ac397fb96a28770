#include "streams/triggers/checkpoint.h"

#include <algorithm>

#include "base/text.h"
#include "storage/log_holds.h"

namespace sandglass::streams {
namespace {

std::string record_name(const Trigger& trigger) { return padded_decimal(trigger.id, 20); }

std::string hold_at(const Trigger& trigger, const FeedPosition& position) {
  return concat(reader_hold_prefix(position.label), record_name(trigger));
}

// False once the stream has gone, or has closed with nothing left.
bool is_worth_holding(const TableDraft& table, const FeedPosition& position) {
  const std::vector<StreamDefinition>& streams = table.definition().streams;
  const auto stream = std::ranges::find(streams, position.label, &StreamDefinition::label);
  if (stream == streams.end() || !table.progress().holds.contains(hold_name(*stream))) return false;
  return !stream->end_sequence || position.sequence < *stream->end_sequence;
}

}  // namespace

void save_trigger(Store& store, const Trigger& trigger, const FeedPosition& before) {
  const FeedPosition& position = trigger.position;
  const TableRef left = store.catalog().find(before.table);
  const TableRef reached = store.catalog().find(position.table);
  std::vector<TableRef> tables{left, reached};
  std::erase(tables, nullptr);
  store.commit(tables, Cause::User, [&](Txn& txn) {
    if (left) LogHolds{txn[left]}.release(hold_at(trigger, before));
    if (reached && is_worth_holding(txn[reached], position)) {
      TableDraft& table = txn[reached];
      LogHolds{table}.hold(
          hold_at(trigger, position),
          Hold::of_stream(std::max(position.sequence, table.progress().log.first)));
    }
    txn.put_record(Trigger::kRecordKind, record_name(trigger), encode_trigger(trigger));
  });
}

void erase_trigger(Store& store, const Trigger& trigger) {
  const TableRef table = store.catalog().find(trigger.position.table);
  store.commit({&table, table ? 1U : 0U}, Cause::User, [&](Txn& txn) {
    if (table) LogHolds{txn[table]}.release(hold_at(trigger, trigger.position));
    txn.erase_record(Trigger::kRecordKind, record_name(trigger));
  });
}

std::vector<Trigger> renew_triggers(Renewal& renewal) {
  std::vector<Trigger> renewed;
  if (renewal.kind == Renewal::Kind::Reset) return renewed;
  for (const Record& record : renewal.records) {
    if (record.kind != Trigger::kRecordKind) continue;
    Trigger trigger = decode_trigger(record.value);
    // It is deployed again, behind the seed's items.
    if (renewal.kind == Renewal::Kind::EmptyTables && !trigger.options.function.empty()) continue;
    trigger.position = {};
    for (const auto& [old_id, table] : renewal.successors) {
      const TableDefinition& definition = table->definition();
      const StreamDefinition* stream = definition.open_stream();
      if (stream == nullptr || definition.name != trigger.options.table ||
          definition.region != trigger.options.stored_region) {
        continue;
      }
      trigger.position = {definition.id, stream->label, stream->first_sequence};
      LogHolds{*table}.hold(hold_at(trigger, trigger.position),
                            Hold::of_stream(stream->first_sequence));
    }
    renewal.txn.put_record(record.kind, record.name, encode_trigger(trigger));
    renewed.push_back(std::move(trigger));
  }
  return renewed;
}

}  // namespace sandglass::streams
