#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "base/mutex.h"
#include "model/clock.h"
#include "model/settings.h"
#include "storage/background_job.h"
#include "storage/catalog.h"
#include "storage/database.h"
#include "storage/past_snapshots.h"
#include "storage/table_news.h"
#include "storage/txn.h"
#include "storage/view.h"

namespace sandglass {

// How current a read must be. The last two trail by `read-lag` and `index-lag`.
enum class Freshness : std::uint8_t { Strong, Eventual, GlobalIndex };

// What Txn::put_record stored.
struct Record {
  std::string kind;
  std::string name;
  std::string value;
};

// What the database holds of one sandbox.
struct SavedSandbox {
  std::string key;
  Duration clock_offset{};
  std::vector<TableRef> tables;
};

std::vector<SavedSandbox> load_sandboxes(const Engine& engine);

// One sandbox's tables, in every region, and the only way to change them. Thread-safe.
class Store {
 public:
  // All the references must outlive the store.
  Store(Database& database, const SavedSandbox& saved, const Clock& clock,
        const LiveSettings& settings, Waker& waker);

  const std::string& sandbox() const { return sandbox_; }
  const Clock& clock() const { return clock_; }
  Settings settings() const { return settings_.get(); }
  const Catalog& catalog() const { return catalog_; }
  TableNews& news() { return news_; }
  Database& database() { return database_; }

  // Runs `work` with `tables` locked and commits what it wrote.
  //
  // Items, their index and expiry entries and their change records commit together. If `work`
  // throws, nothing is written. `work` may read the store, but must not start another commit.
  void commit(std::span<const TableRef> tables, Cause cause, FunctionRef<void(Txn&)> work);
  void commit(const TableRef& table, Cause cause, FunctionRef<void(TableDraft&)> work);
  // A commit that may also create and list tables. Throws a CatalogConflict if a name is taken.
  void change_catalog(std::span<const TableRef> tables, FunctionRef<void(Txn&)> work);

  View view(Freshness freshness = Freshness::Strong) const;
  // A view for a vector index, and the index's rows as of that view. The first call since a start
  // reads all its entries, and holds up the table's writers meanwhile.
  std::pair<View, VectorRows> vectors(Table& table, const IndexDefinition& index) const;
  // The present, such that a view taken afterwards has each commit of `table` from before it.
  Time settled_time(Table& table) const;
  // Makes lagging reads current, as when the clock goes back.
  void forget_past() { past_.forget_through(kEndOfTime); }

  // What Txn::put_record stored. The visitor gets records in name order. Once a record can be read,
  // the catalog shows all that its commit did, such as a new table that the record names.
  std::optional<std::string> record(std::string_view kind, std::string_view name) const;
  void read_records(std::string_view kind,
                    FunctionRef<void(std::string_view name, std::string_view value)> visit) const;
  std::vector<Record> all_records() const;
  // Whether the sandbox has no table of any role, and no record.
  bool empty() const;

  // Stores the clock's offset, if the sandbox has tables. Call it after moving the clock.
  void save_clock();

 private:
  friend class Txn;

  Engine& engine() const { return database_.engine(); }
  Snapshot past(Freshness freshness) const;
  void await_records() const;
  void stage_clock(WriteSet& writes) const;
  void write(const WriteSet& writes, Time now);

  Database& database_;
  const std::string sandbox_;
  const Clock& clock_;
  const LiveSettings& settings_;
  Waker& waker_;
  // It is held through each commit that may create or list tables.
  WorkMutex catalog_change_mutex_;
  // It is held from the write of a commit that changes records until all of that commit shows.
  mutable WorkMutex records_mutex_;
  Catalog catalog_;
  TableNews news_;
  PastSnapshots past_;
};

}  // namespace sandglass
