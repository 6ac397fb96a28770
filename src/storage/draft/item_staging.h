#pragma once

#include <string>
#include <string_view>

#include "storage/draft/state.h"
#include "storage/write_set.h"

namespace sandglass {

// Stages the keys of single items, and of all that is derived from them. It borrows its arguments.
class ItemStaging {
 public:
  ItemStaging(DraftState& draft, WriteSet& writes)
      : draft_{draft}, table_{draft.definition()}, writes_{writes} {}

  // Stages the items that the commit has written.
  void stage_writes();
  // Stages one more batch of whatever the table's stored items still lack.
  void stage_backfill();

 private:
  using Slot = DraftState::Slot;

  void stage_item(const std::string& place, const Slot& slot);
  void stage_change_record(const Slot& slot);
  void stage_tombstone(const std::string& place, const Slot& slot);
  void stage_index_entry(const IndexDefinition& index, std::string_view place, ItemChange change);
  void stage_expiry_entry(std::string_view place, const Item& item, Time written_at);
  void stage_erase_expiry_entry(std::string_view place, const StoredItem& stored);
  void stage_restamp(std::string_view place, const StoredItem& stored);

  DraftState& draft_;
  const TableDefinition& table_;
  WriteSet& writes_;
};

}  // namespace sandglass
