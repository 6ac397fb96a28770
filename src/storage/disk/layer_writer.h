#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "storage/disk/stacks.h"
#include "storage/write_set.h"

namespace sandglass {

// Turns changes of spaces into one batch of changes to their layers. Only one exists at a time.
class LayerWriter {
 public:
  // What a write leaves to be tidied.
  struct Leavings {
    // About how much was erased in bulk.
    std::uint64_t erased_bytes = 0;
    bool may_merge = false;
  };

  LayerWriter(const Rocks& rocks, Stacks& stacks) : rocks_{rocks}, edit_{stacks} {}

  Stacks::Edit& stacks() { return edit_; }
  void apply(const WriteSet::Change& change);

  // These take keys without a prefix. `erase` hides the key in all of `layers`, through the first.
  void put(std::string_view layer, std::string_view key, std::string_view value);
  void erase(std::span<const std::string> layers, std::string_view key);
  // Also erases the layers that are then in no stack.
  void restack(const std::string& space, Stack stack);

  Leavings write();

 private:
  void erase_range(const std::string& space, std::string_view first, std::string_view last);
  bool lies_within(const std::string& layer, std::string_view first, std::string_view last) const;
  void erase_stored(const std::string& begin, const std::string& end);

  const Rocks& rocks_;
  Stacks::Edit edit_;
  rocksdb::WriteBatch batch_;
  std::uint64_t erased_bytes_ = 0;
};

}  // namespace sandglass
