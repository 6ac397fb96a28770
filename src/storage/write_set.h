#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "storage/row.h"

namespace sandglass {

// Changes that are made in order, and written together or not at all. Once it has put or erased a
// key, it does not share or drop that key's space, nor trim the key.
class WriteSet {
 public:
  struct Change {
    enum class Kind : std::uint8_t { Put, Erase, Trim, Share, Drop };

    Kind kind;
    std::string space;
    // Keys here lack the space's prefix. For a trim, it is the first key and the last. For a
    // share, its key is the source.
    Row row;
  };

  // In a space other than the common one, no value is the one byte 0xff.
  void put(std::string_view key, std::string_view value);
  void erase(std::string_view key);
  // Erases the start of a space, from its lowest key `first` through `last`. No key up to `last` is
  // put there again, unless the space has been dropped or replaced.
  void trim(std::string_view first, std::string_view last);
  // Replaces all of the space `target` with what `source` has, at a cost that does not depend on
  // how much that is. Later changes to either do not show in the other.
  void share(std::string_view source, std::string_view target);
  void drop(std::string_view space);

  bool empty() const { return changes_.empty(); }
  std::span<const Change> changes() const { return changes_; }

 private:
  void add(Change::Kind kind, std::string_view key, std::string_view value);

  std::vector<Change> changes_;
};

}  // namespace sandglass
