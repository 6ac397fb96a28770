#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "storage/disk/layer_writer.h"

namespace sandglass {

// Goes round the stored stacks, to erase what nothing shows any more and to keep them low. No step
// changes what any space shows, so a crash between two leaves nothing to mend.
class LayerTidier {
 public:
  LayerTidier(const Rocks& rocks, const Stacks& stacks) : rocks_{rocks}, stacks_{stacks} {}

  // Stages a bounded step. Says false, having staged nothing, at the end of a round.
  bool step(LayerWriter& writer);
  // Call it when a space is replaced, since its new layers may have the old ones' prefixes.
  void note_replaced(std::string_view space);
  // Call it if a step could not be written.
  void note_failure() { under_way_.reset(); }

 private:
  // One pass over the keys of the layer `source`.
  struct Chore {
    enum class Kind : std::uint8_t {
      // Erases a binned layer.
      Empty,
      // Erases those below the floor.
      Trim,
      // Moves the top layer into the next, if both are the stack's own. That frees what it hides.
      MoveDown,
      // Copies the next layer into the top one, if the stack is too high.
      CopyUp,
    };

    Kind kind;
    std::string source;
    std::string target;

    bool operator==(const Chore&) const = default;
  };

  std::optional<Chore> chore_for(Stacks::Edit& edit) const;
  bool has_key(const std::string& begin, const std::string& end) const;
  bool drop_trimmed(Stacks::Edit& edit) const;
  void advance(LayerWriter& writer, const Chore& chore);
  void handle(LayerWriter& writer, const Chore& chore, const Rocks::Iterator& stored) const;

  const Rocks& rocks_;
  const Stacks& stacks_;
  // Empty before the first.
  std::string space_;
  std::optional<Chore> under_way_;
  // Where in its source the chore goes on.
  std::string next_key_;
};

}  // namespace sandglass
