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
  LayerWriter(const Rocks& rocks, Stacks& stacks) : rocks_{rocks}, edit_{stacks} {}

  Stacks::Edit& stacks() { return edit_; }
  void apply(const WriteSet::Change& change);

  // These take keys without a prefix. `erase` hides the key in all of `layers`, through the first.
  void put(std::string_view layer, std::string_view key, std::string_view value);
  void erase(std::span<const std::string> layers, std::string_view key);
  // Erases the key that `stored` is at, and counts its size.
  void erase_stored(const Rocks::Iterator& stored);

  // Says what Stacks::Edit::write does.
  bool write() { return edit_.write(batch_); }
  bool has_changed_keys() const { return batch_.Count() > 0; }
  // The size of what `erase_stored` has erased.
  std::uint64_t erased_bytes() const { return erased_bytes_; }

 private:
  void replace(const std::string& space, Stack stack);
  void trim(const std::string& space, std::string_view first, std::string_view last);
  bool erase_if_few(std::string begin, std::string end);

  const Rocks& rocks_;
  Stacks::Edit edit_;
  rocksdb::WriteBatch batch_;
  std::uint64_t erased_bytes_ = 0;
};

}  // namespace sandglass
