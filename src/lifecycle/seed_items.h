#pragma once

#include <map>
#include <string>
#include <string_view>

#include "lifecycle/seed_table.h"
#include "storage/store.h"

namespace sandglass {

// A seed's items, stored once in hidden tables that every sandbox's tables then share. What they
// share outlives this object.
class SeedItems {
 public:
  // The sandbox that the hidden tables are stored under. No access key is empty.
  static constexpr std::string_view kSandbox{};

  // Drops the hidden tables that a killed process has left.
  static void discard(Database& database, const SavedSandbox& left);

  explicit SeedItems(Database& database, const SavedSandbox& saved = {});
  SeedItems(const SeedItems&) = delete;
  SeedItems& operator=(const SeedItems&) = delete;
  ~SeedItems();

  // Takes the items out of `table`.
  void add(SeedTable& table);

  // The rest are thread-safe, and do nothing for a table that the seed has no items for.

  // Gives the empty `table` the items of the seed's table of its name. They count as written now.
  // Those of a replica come as if from another, so that any write outranks them and none is sent
  // on.
  void fill(TableDraft& table) const;
  // Throws DynamoDB's error for the first item that `table` could not store.
  void require_fit(const TableDefinition& table) const;

 private:
  void read(const Table& source, FunctionRef<void(Item&&)> visit) const;

  const Clock clock_{Clock::State{.frozen_at = kSeedTime}};
  const LiveSettings settings_{Settings{}};
  NoWaker waker_;
  Store store_;
  std::map<std::string, TableRef, std::less<>> by_name_;
};

}  // namespace sandglass
