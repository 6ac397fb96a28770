#pragma once

#include <memory>

#include "base/function_ref.h"
#include "storage/item_change.h"
#include "storage/table.h"

namespace sandglass {

struct DraftState;

// One locked table within a commit, as any writer sees it. It reads its own writes. Index entries,
// expiry entries, change records and totals all follow from the writes when the commit ends.
//
// Get one from a Txn; it is good until that commit ends. The roles that need more each have a view
// of their own: LogHolds, ExpiryDraft, ReplicaDraft, SharingDraft and UpkeepDraft.
class TableDraft {
 public:
  explicit TableDraft(std::unique_ptr<DraftState> state);
  TableDraft(const TableDraft&) = delete;
  TableDraft& operator=(const TableDraft&) = delete;
  ~TableDraft();

  const TableRef& table() const;
  // The commit's time. It falls from one commit of a table to the next only if the clock does.
  Time now() const;
  // The definition, with this commit's alterations.
  const TableDefinition& definition() const;
  // The table's totals and log, without this commit's writes of items.
  const TableProgress& progress() const;

  // A `key` is anything that the table's key schema covers, so a whole item will do. These three
  // throw a CatalogConflict if the table has been dropped.
  //
  // Gives the item, or null. The pointer is good until the commit writes that item again.
  const Item* get(const Item& key);
  // `item` has passed the checks of model/item_rules.h.
  ItemChange put(Item item);
  ItemChange erase(const Item& key);
  // Visits the items that this commit has put so far.
  void read_puts(FunctionRef<void(const Item&)> visit) const;

  // Gives the definition to change. Adding or removing an index, changing TTL and dropping all take
  // effect with the commit. A small table is backfilled at once, and a large one by BackfillJob.
  TableDefinition& alter();

 private:
  friend class Txn;
  friend class DraftView;

  std::unique_ptr<DraftState> state_;
};

// What the views of a draft are made on. A view borrows its draft, and is cheap to make.
class DraftView {
 public:
  explicit DraftView(TableDraft& draft) : state_{*draft.state_} {}

 protected:
  DraftState& state_;
};

}  // namespace sandglass
