#pragma once

#include <map>
#include <string_view>

#include "base/function_ref.h"
#include "model/table_definition.h"
#include "storage/memory/tree.h"

namespace sandglass {

// A vector index's entries as a search wants them: each vector as floats, with the attributes that
// a search can filter by. It is only ever in memory. A copy takes no time, and shares the rows.
class VectorRows {
 public:
  // One entry. It borrows from the rows, and is good for as long as they do not change.
  struct Entry {
    // Its key in the index, after the index's prefix.
    std::string_view place;
    // As model/vector_score.h takes them.
    const char* floats = nullptr;
    double squares = 0;
    std::string_view encoded_attributes;

    Item search_attributes() const;
  };

  void put(std::string_view place, const VectorDefinition& vector, const Item& entry);
  void erase(std::string_view place) { replace(place, {}); }

  // In the index's order. A null range gives all.
  void read(const KeyRange* range, FunctionRef<void(const Entry&)> visit) const;

 private:
  void replace(std::string_view place, std::string_view encoded);
  void put_blocks(std::string_view entries);

  // A row is a block of entries in order, under the place of its last. Memory is read several times
  // faster in such long runs.
  Tree blocks_;
};

// An index that is missing has had no search since its entries were stored.
using VectorIndexes = std::map<IndexId, VectorRows>;

}  // namespace sandglass
