#pragma once

#include <list>
#include <memory>
#include <string>

#include "storage/disk/gaps.h"
#include "storage/disk/stacks.h"
#include "storage/engine.h"

namespace sandglass {

// Walks the layers of a space side by side. It leaps over the gaps that are known, and notes each
// long run of erased keys as another. All that it is given must outlive it.
class StackWalk final : public Cursor::Walk {
 public:
  StackWalk(const Rocks& rocks, Gaps& gaps, std::shared_ptr<const rocksdb::Snapshot> at,
            std::string_view space, const std::vector<std::string>& layers, Bounds bounds);

  bool seek(std::string_view key) override;
  bool last() override;
  bool next() override { return step(); }
  bool previous() override { return step(); }
  std::string_view key() const override { return lead_->key; }
  std::string_view value() const override { return lead_->stored.value(); }

 private:
  struct Layer {
    // A stalled one has given up on a run of erased keys. It has passed all up to `key`.
    enum class State : std::uint8_t { AtKey, Stalled, Ended };

    Layer(const Rocks& rocks, const rocksdb::Snapshot* at, std::string its_prefix,
          const Bounds& bounds, bool may_stall);
    // To the first key at or past `target` in that direction.
    void seek(std::string_view target, bool backward);
    void look();

    const std::string prefix;
    const Rocks::Iterator stored;
    State state = State::Ended;
    std::string_view key;
    std::string stalled_at;
  };

  bool step();
  void seek_all(std::string_view key);
  void pass_lead();
  Layer* find_lead();
  bool settle();
  bool leap();
  void note_gap();

  Gaps& gaps_;
  const std::shared_ptr<const rocksdb::Snapshot> at_;
  const std::string space_;
  const Bounds bounds_;
  // From the top down.
  std::list<Layer> layers_;
  bool backward_ = false;
  Layer* lead_ = nullptr;
  // The key at which the present move began. Going backward, empty is the end of the bounds.
  std::optional<std::string> origin_;
  bool origin_is_live_ = false;
};

}  // namespace sandglass
