#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "model/table_definition.h"
#include "storage/memory/tree.h"

namespace sandglass {

// A vector index's entries as a search wants them: each vector as floats, with the attributes that
// a search can filter by. It is only ever in memory. A copy takes no time, and shares the rows.
class VectorRows {
 public:
  // One entry, which is good for as long as the rows do not change.
  class Entry {
   public:
    explicit Entry(const Row& row) : row_{&row} {}

    // Its key in the index, after the index's prefix.
    std::string_view place() const { return row_->key(); }
    // The floats may lie at any address.
    const char* floats() const { return row_->value().data(); }
    // Just before `floats`. Asking for it reads no memory.
    const char* near_floats() const { return static_cast<const char*>(row_->address()); }
    Item search_attributes(const VectorDefinition& vector) const;

   private:
    const Row* row_;
  };

  void put(std::string_view place, const VectorDefinition& vector, const Item& entry);
  void erase(std::string_view place) { rows_.erase(place, place); }

  // In the index's order. A null range gives all.
  std::vector<Entry> entries(const KeyRange* range) const;

 private:
  Tree rows_;
};

// An index that is missing has had no search since its entries were stored.
using VectorIndexes = std::map<IndexId, VectorRows>;

}  // namespace sandglass
