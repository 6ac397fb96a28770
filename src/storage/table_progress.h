#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/table_definition.h"
#include "storage/change_log.h"

namespace sandglass {

struct Totals {
  std::uint64_t items = 0;
  std::uint64_t bytes = 0;

  bool operator==(const Totals&) const = default;
};

struct IndexProgress {
  Totals totals;
  // While the index is being filled, only items whose place is below this have entries.
  std::optional<std::string> backfill;

  bool operator==(const IndexProgress&) const = default;
};

// A reader's claim on the change log, from `sequence` on.
struct Hold {
  std::uint64_t sequence = 0;
  // The items of a dropped table stay too.
  bool keeps_items = false;
  // It needs no image but those that the table's open stream shows.
  bool follows_stream = false;

  static Hold of_stream(std::uint64_t sequence) { return {sequence, false, true}; }

  bool operator==(const Hold&) const = default;
};

// What changes with a table's writes. The commit path stores it beside them.
struct TableProgress {
  Totals totals;
  Time last_commit;
  LogSpan log;
  std::map<std::string, Hold, std::less<>> holds;
  std::map<IndexId, IndexProgress> indexes;
  // After TTL is turned on: the place from which older items still lack expiry entries.
  std::optional<std::string> expiry_backfill;
  // Set once a dropped table's items are gone.
  bool purged = false;
  // What the clock showed when a seed gave the log its first records, which bear no time.
  std::optional<Time> log_seeded_at;

  // When the clock last went back. The two members after it are empty without it.
  std::optional<Time> returned_at;
  // Oldest first. Neither their sequences nor their times fall.
  std::vector<LogReturn> log_returns;
  // The place from which items may still bear write times from before the return.
  std::optional<std::string> restamp;

  bool backfilling() const;
  std::vector<IndexId> index_ids() const;
  bool operator==(const TableProgress&) const = default;
};

std::string encode_progress(const TableProgress& progress);
TableProgress decode_progress(std::string_view bytes);

}  // namespace sandglass
