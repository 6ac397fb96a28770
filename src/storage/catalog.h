#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/mutex.h"
#include "storage/table.h"

namespace sandglass {

// A sandbox's tables, by name and by id. Thread-safe.
class Catalog {
 public:
  struct Update {
    TableRef table;
    bool gone = false;
  };

  // A listed table, or null.
  TableRef find(std::string_view region, std::string_view name) const;
  // A table of any role, or null.
  TableRef find(TableId id) const;

  // Listed tables by region, then name.
  std::vector<TableRef> listed() const;
  std::vector<TableRef> listed(std::string_view region) const;
  // Tables of every role, oldest first.
  std::vector<TableRef> all() const;
  // Those of one name, which include its dropped tables.
  std::vector<TableRef> all(std::string_view region, std::string_view name) const;
  bool empty() const;

  // Files each table as its definition now says, all at once.
  void apply(std::span<const Update> updates);

 private:
  using TablesByName = std::map<std::string, TableRef, std::less<>>;

  mutable SharedMutex mutex_;
  std::map<std::string, TablesByName, std::less<>> regions_ GUARDED_BY(mutex_);
  std::map<TableId, TableRef> by_id_ GUARDED_BY(mutex_);
  // By name, then id.
  std::map<std::pair<std::string, TableId>, TableRef> namesakes_ GUARDED_BY(mutex_);
};

}  // namespace sandglass
