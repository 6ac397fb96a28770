#pragma once

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "base/mutex.h"
#include "storage/table.h"

namespace sandglass {

// Names compare by age, and then by table.
struct StreamName {
  std::string_view label;
  std::string_view table;

  auto operator<=>(const StreamName&) const = default;
};

// A sandbox's tables, by name, by id and by stream. Thread-safe.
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
  // Up to `limit` of one region, from the name that follows `after`.
  std::vector<TableRef> listed(std::string_view region, std::string_view after = {},
                               std::size_t limit = std::numeric_limits<std::size_t>::max()) const;
  // Tables of every role, oldest first.
  std::vector<TableRef> all() const;
  // Those of one name, which include its dropped tables.
  std::vector<TableRef> all(std::string_view region, std::string_view name) const;
  bool empty() const;

  // It says whether to go on. It runs under the catalog's lock, and so takes no other.
  using StreamVisitor =
      FunctionRef<bool(const TableRef&, const DefinitionRef&, const StreamDefinition&)>;
  // Visits the streams of a region's tables that are not hidden, newest first, from the one that
  // follows `after`. An empty `table_name` means every table.
  void visit_streams(std::string_view region, std::string_view table_name,
                     std::optional<StreamName> after, StreamVisitor visit) const;

  // Files each table as its definition now says, all at once.
  void apply(std::span<const Update> updates);

 private:
  using TablesByName = std::map<std::string, TableRef, std::less<>>;

  struct Filed {
    TableRef table;
    DefinitionRef definition;
  };

  // Each stream is filed twice: among those of its table's name, and among all, whose `list` is
  // empty. The texts view the definition in `by_id_`.
  struct StreamKey {
    std::string_view region;
    std::string_view list;
    StreamName name;
    TableId id = 0;

    auto operator<=>(const StreamKey&) const = default;
  };

  using StreamEntry = std::pair<StreamKey, const StreamDefinition*>;

  static std::vector<StreamEntry> stream_entries(const Filed& filed);

  mutable SharedMutex mutex_;
  std::map<std::string, TablesByName, std::less<>> regions_ GUARDED_BY(mutex_);
  std::map<TableId, Filed> by_id_ GUARDED_BY(mutex_);
  std::map<StreamKey, const StreamDefinition*, std::greater<>> streams_ GUARDED_BY(mutex_);
  // By name, then id.
  std::map<std::pair<std::string, TableId>, TableRef> namesakes_ GUARDED_BY(mutex_);
};

}  // namespace sandglass
