#include "admin/snapshots.h"

#include <algorithm>

#include "admin/renew.h"
#include "base/text.h"
#include "lifecycle/saved_snapshot.h"
#include "storage/sharing_draft.h"

namespace sandglass {
namespace {

bool is_filling(const TableRef& table) {
  const DefinitionRef definition = table->definition();
  return definition->role != TableRole::Dropped && definition->being_filled();
}

// The copy has no more of a definition than its keys need, so that no feature takes it for its own.
TableId make_copy(Txn& txn, const TableDraft& source) {
  TableDraft& copy = txn.create(source.definition().hidden_copy_with_entries());
  SharingDraft{copy}.share_items(*source.table());
  return copy.definition().id;
}

std::vector<TableRef> copies_of(const Store& store, std::string_view snapshot_name) {
  const std::optional<SavedSnapshot> snapshot = find_snapshot(store, snapshot_name);
  return snapshot ? snapshot->copies(store) : std::vector<TableRef>{};
}

void drop_all(Txn& txn, const std::vector<TableRef>& tables) {
  for (const TableRef& table : tables) txn[table].alter().role = TableRole::Dropped;
}

// Why the sandbox cannot be saved this instant, or empty text.
std::string obstacle_in(Sandbox& sandbox) {
  for (const TableRef& table : sandbox.store().catalog().all()) {
    if (is_filling(table)) return concat("table ", table->definition()->name, " is being filled");
  }
  for (const auto& job : sandbox.jobs()) {
    if (std::string obstacle = job->snapshot_obstacle(); !obstacle.empty()) return obstacle;
  }
  return {};
}

// Says whether it has saved. If not, it has done some of the work that stood in the way.
bool try_saving(Sandbox& sandbox, const std::string& name) {
  const auto closed = sandbox.gate().close();
  if (const std::string obstacle = obstacle_in(sandbox); !obstacle.empty()) {
    if (sandbox.run_due_jobs()) return false;
    throw SnapshotRefused{concat("sandbox \"", sandbox.key(), "\" cannot be saved: ", obstacle)};
  }
  Store& store = sandbox.store();
  bool saved = false;
  store.change_catalog(store.catalog().all(), [&](Txn& txn) {
    // The sweeper does not pass the gate, and may have made one since.
    if (!obstacle_in(sandbox).empty()) return;
    SavedSnapshot snapshot{name, txn.now(), sandbox.clock().frozen(), {}, live_records(store)};
    for (const TableRef& table : live_tables(store)) {
      if (txn[table].definition().role == TableRole::Dropped) continue;
      snapshot.tables.push_back({make_copy(txn, txn[table]), txn[table].definition()});
    }
    drop_all(txn, copies_of(store, name));
    snapshot.store_in(txn);
    saved = true;
  });
  return saved;
}

class Saving {
 public:
  explicit Saving(std::string name) : name_{std::move(name)} {}

  bool step(Sandbox& sandbox) const { return try_saving(sandbox, name_); }

 private:
  std::string name_;
};

// A copy of format 1 has only items. This has BackfillJob give it its entries.
void add_entries(Store& store, const TableRef& copy, const TableDefinition& saved) {
  const DefinitionRef has = copy->definition();
  if (has->indexes.size() == saved.indexes.size() && has->ttl.enabled == saved.ttl.enabled) return;
  store.commit(copy, Cause::User, [&](TableDraft& draft) {
    draft.alter().indexes = saved.indexes;
    draft.alter().ttl = saved.ttl;
  });
}

class Restoring {
 public:
  explicit Restoring(std::string name) : name_{std::move(name)} {}

  bool step(Sandbox& sandbox) {
    if (restored_) return sandbox.settle_step();
    const std::optional<SavedSnapshot> snapshot = find_snapshot(sandbox.store(), name_);
    if (!snapshot) return true;
    const std::vector<TableRef> copies = snapshot->copies(sandbox.store());
    RenewalPlan plan{.kind = Renewal::Kind::Restore, .records = snapshot->records};
    for (std::size_t i = 0; i < copies.size(); ++i) {
      add_entries(sandbox.store(), copies[i], snapshot->tables[i].definition);
      plan.successors.push_back({snapshot->tables[i].definition, copies[i]});
    }
    if (std::ranges::any_of(copies, [](auto& copy) { return copy->progress().backfilling(); })) {
      sandbox.run_due_jobs();
      return false;
    }

    const auto closed = sandbox.gate().close();
    Clock clock;
    clock.set_frozen(snapshot->frozen);
    clock.set(snapshot->time);
    plan.clock = clock.state();
    renew(sandbox, plan);
    restored_ = true;
    return false;
  }

 private:
  std::string name_;
  bool restored_ = false;
};

class Deleting {
 public:
  explicit Deleting(std::string name) : name_{std::move(name)} {}

  bool step(Sandbox& sandbox) const {
    const std::vector<TableRef> copies = copies_of(sandbox.store(), name_);
    sandbox.store().change_catalog(copies, [&](Txn& txn) {
      drop_all(txn, copies);
      txn.erase_record(SavedSnapshot::kRecordKind, name_);
    });
    return true;
  }

 private:
  std::string name_;
};

// Gives each sandbox a new `Work`, which runs while it has that sandbox's turn.
template <class Work>
SandboxStep in_turn(std::string name) {
  return [name = std::move(name), turn = Sandbox::Turn{},
          work = std::shared_ptr<Work>{}](Sandbox& sandbox) mutable {
    if (!turn) {
      turn = sandbox.take_turn();
      if (!turn) return false;
      work = std::make_shared<Work>(name);
    }
    if (!work->step(sandbox)) return false;
    turn.reset();
    return true;
  };
}

}  // namespace

SandboxStep save_snapshot(std::string name) { return in_turn<Saving>(std::move(name)); }
SandboxStep restore_snapshot(std::string name) { return in_turn<Restoring>(std::move(name)); }
SandboxStep delete_snapshot(std::string name) { return in_turn<Deleting>(std::move(name)); }

}  // namespace sandglass
