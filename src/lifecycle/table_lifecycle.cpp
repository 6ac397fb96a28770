#include "lifecycle/table_lifecycle.h"

#include <algorithm>

#include "backup/backups.h"
#include "backup/transfers/transfer.h"
#include "lifecycle/leftover_scaling.h"
#include "replication/membership.h"
#include "storage/table_copy.h"
#include "streams/stream.h"

namespace sandglass {
namespace {

std::optional<Time> end_of(const Transition& transition) {
  return transition.status == Status::Deleting ? std::optional{transition.until} : std::nullopt;
}

bool has_ended(const Transition& transition, Time now) {
  return transition.status == Status::Deleting && transition.until <= now;
}

std::optional<Time> deletion_due(const TableRef& table) {
  const DefinitionRef definition = table->definition();
  if (definition->role != TableRole::Listed) return std::nullopt;
  std::optional<Time> due = end_of(definition->transition);
  for (const IndexDefinition& index : definition->indexes) {
    due = earliest(due, end_of(index.transition));
  }
  return due;
}

}  // namespace

void drop_table(Store& store, const TableRef& table) {
  // A replica got its auto scaling from the global table, and leaves none behind.
  const bool was_replica = table->definition()->replicates();
  replication::leave(store, table);
  store.change_catalog({&table, 1}, [&](Txn& txn) {
    TableDraft& draft = txn[table];
    if (draft.definition().role == TableRole::Dropped) return;
    backup::back_up_deleted_table(store, txn, draft);
    if (!was_replica) leave_scaling(txn, draft.definition());
    streams::close_stream(store, draft);
    draft.alter().role = TableRole::Dropped;
  });
}

void end_idle_fillings(Store& store) {
  for (const TableRef& table : store.catalog().all()) {
    const DefinitionRef definition = table->definition();
    if (!definition->being_filled() || definition->role == TableRole::Dropped ||
        is_copy_target(store, table->id()) ||
        std::ranges::any_of(backup::running_transfers(store), [&](const backup::Transfer& each) {
          return each.kind == backup::TransferKind::Import && each.table == table->id();
        })) {
      continue;
    }
    store.commit(table, Cause::User,
                 [](TableDraft& draft) { draft.alter().transition.awaits_work = false; });
  }
}

DeletionJob::DeletionJob(Store& store) : store_{store}, agenda_{store, deletion_due} {}

void DeletionJob::step() {
  const Time now = store_.clock().now();
  const auto ended = [&](const IndexDefinition& index) { return has_ended(index.transition, now); };
  agenda_.for_each_due([&](const TableRef& table) {
    const DefinitionRef definition = table->definition();
    if (has_ended(definition->transition, now)) {
      drop_table(store_, table);
    } else if (std::ranges::any_of(definition->indexes, ended)) {
      store_.commit(table, Cause::User,
                    [&](TableDraft& draft) { std::erase_if(draft.alter().indexes, ended); });
    }
  });
}

}  // namespace sandglass
