#include "admin/renew.h"

#include "access/principals.h"
#include "lifecycle/saved_snapshot.h"
#include "storage/log_holds.h"
#include "storage/sharing_draft.h"
#include "streams/stream.h"

namespace sandglass {
namespace {

void start_stream_afresh(const Store& store, TableDraft& table, const StreamDefinition& old,
                         Duration label_shift) {
  streams::open_stream(store, table, old.view, label_shift);
  StreamDefinition& stream = table.alter().streams.back();
  stream.settles_at = table.now();
  stream.shard_count = old.shard_count;
  stream.rollover = old.rollover;
}

TableDraft& install(const Store& store, Txn& txn, const RenewalPlan::Successor& successor,
                    Duration label_shift) {
  TableDraft& table = txn.create(successor.definition);
  TableDefinition definition = successor.definition;
  definition.id = table.definition().id;
  definition.indexes = table.definition().indexes;
  definition.next_index_id = table.definition().next_index_id;
  definition.streams.clear();
  definition.latest_stream_label.clear();
  table.alter() = std::move(definition);
  if (successor.source) SharingDraft{table}.share_items(*successor.source);

  const StreamDefinition* stream = successor.definition.open_stream();
  if (stream != nullptr && successor.definition.role == TableRole::Listed) {
    start_stream_afresh(store, table, *stream, label_shift);
  }
  return table;
}

void replace_contents(Sandbox& sandbox, Txn& txn, const RenewalPlan& plan) {
  const Store& store = sandbox.store();
  for (const TableRef& table : live_tables(store)) txn[table].alter().role = TableRole::Dropped;
  for (const Record& record : live_records(store)) txn.erase_record(record.kind, record.name);
  if (plan.kind == Renewal::Kind::Restore) {
    for (const Record& record : plan.records) {
      txn.put_record(record.kind, record.name, record.value);
    }
  }

  const Duration restore_shift = advance_label_shift(store, txn);
  const Duration label_shift = plan.kind == Renewal::Kind::Restore ? restore_shift : Duration{};
  Renewal renewal{plan.kind, txn, plan.records};
  for (const RenewalPlan::Successor& successor : plan.successors) {
    renewal.successors[successor.definition.id] = &install(store, txn, successor, label_shift);
  }
  access::renew_users(renewal);
  for (const auto& job : sandbox.jobs()) job->renew(renewal);
}

}  // namespace

void renew(Sandbox& sandbox, const RenewalPlan& plan) {
  Store& store = sandbox.store();
  // The snapshots' tables are locked too, as a restore shares their items.
  const std::vector<TableRef> tables = store.catalog().all();
  sandbox.change_clock([&](Clock& clock) {
    store.change_catalog(tables, [&](Txn& txn) {
      clock.restore(plan.clock);
      txn.follow_clock();
      for (const TableRef& table : tables) {
        LogHolds{txn[table]}.release_if([](std::string_view) { return true; });
      }
      replace_contents(sandbox, txn, plan);
    });
  });
  store.forget_past();
  if (plan.kind == Renewal::Kind::Restore) sandbox.set_in_use(true);
}

}  // namespace sandglass
