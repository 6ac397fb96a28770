#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/function_ref.h"
#include "model/table_definition.h"
#include "storage/change_log.h"
#include "storage/engine.h"
#include "storage/expiry_entry.h"
#include "storage/stored_item.h"
#include "storage/table_progress.h"
#include "storage/vector_rows.h"

namespace sandglass {

// Which items of a table, or entries of an index, to read. It borrows what it points to.
struct Selection {
  // Null reads the table itself.
  const IndexDefinition* index = nullptr;
  // Null scans `segment`.
  const KeyRange* range = nullptr;
  std::uint32_t segment = 0;
  std::uint32_t total_segments = 1;
  // A key that the table's schema covers, and the index's too.
  const Item* start_after = nullptr;
  bool backward = false;
};

// The stored data at one moment. It takes no lock. Get one from Store::view.
class View {
 public:
  View(const Engine& engine, Snapshot snapshot)
      : engine_{&engine}, snapshot_{std::move(snapshot)} {}

  // `key` is anything that the table's key schema covers.
  std::optional<StoredItem> get(const TableDefinition& table, const Item& key) const;
  std::optional<StoredItem> get_at(TableId table, std::string_view place) const;
  // As the bytes that storage/stored_item.h reads.
  std::optional<std::string> get_encoded(const TableDefinition& table, const Item& key) const;

  // In key order. Visitors return false to stop.
  void read(const TableDefinition& table, const Selection& selection,
            FunctionRef<bool(StoredItem&&)> visit) const;
  // The same, as the bytes that storage/stored_item.h reads.
  void read_encoded(const TableDefinition& table, const Selection& selection,
                    FunctionRef<bool(std::string_view)> visit) const;
  // Items from the place `first` on, for work that stores how far it has got.
  void read_from(TableId table, std::string_view first,
                 FunctionRef<bool(std::string_view place, StoredItem&&)> visit) const;
  // These two are for a vector index. The first decodes each of its entries.
  VectorRows read_vectors(TableId table, const IndexDefinition& index) const;
  Item entry_at(TableId table, IndexId index, std::string_view place) const;
  void read_expiry_entries(TableId table, FunctionRef<bool(const ExpiryEntry&)> visit) const;
  // What Txn::put_receipt stored, in name order.
  void read_receipts(TableId table,
                     FunctionRef<void(std::string_view name, std::string_view value)> visit) const;

  // Empty progress, and an empty log, if the table does not exist at this moment.
  TableProgress progress(TableId table) const;
  ChangeLog log(TableId table) const;

 private:
  const Engine* engine_;
  Snapshot snapshot_;
};

}  // namespace sandglass
