#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/actions.h"
#include "core/cost.h"
#include "core/failure.h"
#include "core/rows.h"

namespace sandglass::core {

// The items of one partition key, in a table that has a local index.
struct ItemCollection {
  Item key;
  std::uint64_t whole_gigabytes = 0;
};

// What became of one entry. A failed condition has run, and has its cost.
struct EntryResult {
  // False if the entry was invalid or refused, or a batch was full before it.
  bool ran = false;
  std::optional<Failure> failure;
  Cost cost;

  // What a read found, or the image that a write was asked to return.
  Rows rows;
  // The items that a read went through, and those of them that passed its filter.
  std::size_t items_read = 0;
  std::size_t items_returned = 0;
  // The key at which a page reached its limit or 1 MB.
  std::optional<Item> last_key;
  // Where a SELECT goes on, which it may do with no `last_key`.
  std::optional<PagePosition> next;
  // A search's score for each row.
  std::vector<double> scores;
  // Set for a write if the command reports collections.
  std::optional<ItemCollection> collection;
};

struct Result {
  // Set if the request as a whole has failed. If that is a cancelled transaction, the entries'
  // failures are the reasons.
  std::optional<Failure> failure;
  // One for each entry of the command, or none if it could not be bound.
  std::vector<EntryResult> entries;

  // The capacity units of all entries.
  double units() const {
    double total = 0;
    for (const EntryResult& entry : entries) total += units_of(entry.cost);
    return total;
  }
};

}  // namespace sandglass::core
