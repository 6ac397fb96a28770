#include "lifecycle/seed_items.h"

#include <utility>

#include "base/log.h"
#include "model/item_rules.h"
#include "replication/last_writer.h"
#include "storage/log_holds.h"
#include "storage/sharing_draft.h"
#include "storage/step_budget.h"

namespace sandglass {
namespace {

bool has_log_readers(const SeedDefinition& table) {
  return table.stream || table.kinesis || table.definition.recovery;
}

bool has_shape_for(const TableDefinition& source, const TableDefinition& table) {
  return source.keys == table.keys && has_indexes_for(source, table);
}

// What a new replica starts with is not news for its stream.
bool logs_seed(const TableDraft& table) {
  return !table.progress().holds.empty() && !table.definition().replicates();
}

// A table that has logged a change may have tombstones, and has used the seed's sequence numbers.
bool can_share(const Table& source, const TableDraft& table) {
  return has_shape_for(*source.definition(), table.definition()) &&
         (table.progress().holds.empty() || table.progress().log == LogSpan{}) &&
         (!logs_seed(table) || !source.progress().holds.empty());
}

}  // namespace

void SeedItems::discard(Database& database, const SavedSandbox& left) {
  const SeedItems ending{database, left};
}

SeedItems::SeedItems(Database& database, const SavedSandbox& saved)
    : store_{database, saved, clock_, settings_, waker_} {}

SeedItems::~SeedItems() {
  try {
    const std::vector<TableRef> tables = store_.catalog().all();
    store_.commit(tables, Cause::User, [&](Txn& txn) {
      for (const TableRef& table : tables) {
        LogHolds{txn[table]}.release_if([](std::string_view) { return true; });
        txn[table].alter().role = TableRole::Dropped;
      }
    });
  } catch (const std::exception& error) {
    // The next start tries again.
    log::debug(error.what());
  }
}

void SeedItems::add(SeedTable& table) {
  std::vector<Item> items = std::exchange(table.items, {});
  if (items.empty()) return;
  TableRef& stored = by_name_[table.definition.name];
  store_.change_catalog({}, [&](Txn& txn) {
    TableDraft& made = txn.create(table.definition.hidden_copy_with_entries());
    if (has_log_readers(table)) LogHolds{made}.hold("seed", {made.progress().log.next});
    stored = made.table();
  });
  for (auto item = items.begin(); item != items.end();) {
    store_.commit(stored, Cause::User, [&](TableDraft& draft) {
      for (StepBudget budget; item != items.end() && !budget.spent(); ++item) {
        budget.charge(*item);
        draft.put(std::move(*item));
      }
    });
  }
}

void SeedItems::fill(TableDraft& table) const {
  const auto found = by_name_.find(table.definition().name);
  if (found == by_name_.end()) return;
  const Table& source = *found->second;
  if (can_share(source, table)) {
    table.alter().seeded_at = table.now();
    SharingDraft{table}.share_items(source);
    if (logs_seed(table)) SharingDraft{table}.share_seeded_log(source);
    return;
  }
  read(source, [&](Item&& item) {
    if (table.definition().replicates()) {
      replication::accept(table, {.after = std::move(item)});
    } else {
      table.put(std::move(item));
    }
  });
}

void SeedItems::require_fit(const TableDefinition& table) const {
  const auto found = by_name_.find(table.name);
  if (found == by_name_.end() || has_shape_for(*found->second->definition(), table)) return;
  read(*found->second, [&](Item&& item) { require_storable(table, item); });
}

// In the order of the seed's files where a log has kept that.
void SeedItems::read(const Table& source, FunctionRef<void(Item&&)> visit) const {
  const View view = store_.view();
  if (const ChangeLog log = view.log(source.id()); log.span() != LogSpan{}) {
    log.read(log.span(), [&](ChangeRecord&& change) {
      visit(std::move(change.after).value());
      return true;
    });
    return;
  }
  view.read_from(source.id(), {}, [&](std::string_view, StoredItem&& stored) {
    visit(std::move(stored.item));
    return true;
  });
}

}  // namespace sandglass
