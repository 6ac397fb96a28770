#pragma once

#include <optional>
#include <string>

#include "storage/disk/layer_writer.h"

namespace sandglass {

// Keeps stacks low, by merging the top two layers of one stack at a time. No step changes what any
// space shows, so a crash between two leaves nothing to mend.
//
// If both layers are the stack's own, the upper is moved down, which frees what it hides. If the
// stack is too high, the lower is copied up.
class LayerMerger {
 public:
  LayerMerger(const Rocks& rocks, const Stacks& stacks) : rocks_{rocks}, stacks_{stacks} {}

  // Stages a bounded step. Says false, having staged nothing, once it has been through all stacks.
  bool step(LayerWriter& writer);
  // Forgets how far it has got, as it must if a step could not be written.
  void restart();

 private:
  enum class Way : std::uint8_t { Down, Up };
  struct Merge {
    Way way;
    std::string upper;
    std::string lower;

    bool operator==(const Merge&) const = default;
  };

  std::optional<Merge> merge_for(Stacks::Edit& edit) const;
  void advance(LayerWriter& writer, const Merge& merge);

  const Rocks& rocks_;
  const Stacks& stacks_;
  // Empty before the first.
  std::string space_;
  std::optional<Merge> under_way_;
  // Where in its source layer the merge goes on.
  std::string next_key_;
};

}  // namespace sandglass
