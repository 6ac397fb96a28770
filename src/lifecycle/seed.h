#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lifecycle/seed_items.h"

namespace sandglass {

// The tables and items that each sandbox and region starts with. Thread-safe.
class Seed {
 public:
  // One stored record per region names the tables that it has been given. A reset erases it with
  // all other records, so the next use gets the seed again.
  static constexpr std::string_view kRecordKind = "seed";

  // Stores the items, once for all sandboxes. The database must outlive the seed.
  Seed(Database& database, std::vector<SeedTable> tables);

  // Gives the region, in one commit, each table that it has never been given. A table of that name
  // that is already there is kept, and gets the items only if it is empty. A global table is
  // given once, in whichever region. Cheap when there is nothing to do, so every API call starts
  // with it.
  void apply(Store& store, std::string_view stored_region) const;

 private:
  bool lacks_any(const std::vector<std::string>& given) const;

  // Without their items.
  std::vector<SeedTable> tables_;
  SeedItems items_;
  // The record of a region that has been given just these tables.
  std::string all_given_;
};

// For the commit that gives `source` a replica in `region`. If the seed gave `source`, it counts as
// given there too.
void seed_follows_replica(const Store& store, Txn& txn, const TableDefinition& source,
                          std::string_view region);

}  // namespace sandglass
