#include "storage/disk/stack_walk.h"

#include <algorithm>

#include "base/text.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// How many erased keys make a run that is worth a gap. It is well above the number of one key's
// versions that RocksDB looks at, so a layer always stalls further on than it began.
constexpr std::size_t kLongRun = 48;

std::string end_in(const std::string& prefix, const Bounds& bounds) {
  if (bounds.end) return prefix + *bounds.end;
  return keys::starting_with(prefix).end;
}

}  // namespace

StackWalk::Layer::Layer(const Rocks& rocks, const rocksdb::Snapshot* at, std::string its_prefix,
                        const Bounds& bounds, bool may_stall)
    : prefix{std::move(its_prefix)},
      stored{rocks, prefix + bounds.begin, end_in(prefix, bounds), at, may_stall ? kLongRun : 0} {}

void StackWalk::Layer::seek(std::string_view target, bool backward) {
  const std::string whole = concat(prefix, target);
  backward ? stored->SeekForPrev(whole) : stored->Seek(whole);
  look();
}

void StackWalk::Layer::look() {
  if (stored.valid()) {
    state = State::AtKey;
    key = stored.key().substr(prefix.size());
  } else if (stored.is_incomplete()) {
    require_ok(stored->GetProperty("rocksdb.iterator.internal-key", &stalled_at), "read");
    state = State::Stalled;
    key = std::string_view{stalled_at}.substr(prefix.size());
  } else {
    state = State::Ended;
  }
}

// The common space has no gaps.
StackWalk::StackWalk(const Rocks& rocks, Gaps& gaps, std::shared_ptr<const rocksdb::Snapshot> at,
                     std::string_view space, const std::vector<std::string>& layers, Bounds bounds)
    : gaps_{gaps}, at_{std::move(at)}, space_{space}, bounds_{std::move(bounds)} {
  for (const std::string& layer : layers) {
    layers_.emplace_back(rocks, at_.get(), layer, bounds_, !space.empty());
  }
}

bool StackWalk::seek(std::string_view key) {
  backward_ = false;
  origin_ = std::max<std::string_view>(key, bounds_.begin);
  origin_is_live_ = false;
  seek_all(*origin_);
  return settle();
}

bool StackWalk::last() {
  backward_ = true;
  origin_ = bounds_.end;
  for (Layer& layer : layers_) {
    layer.stored->SeekToLast();
    layer.look();
  }
  return settle();
}

bool StackWalk::step() {
  origin_ = lead_->key;
  origin_is_live_ = true;
  pass_lead();
  return settle();
}

void StackWalk::seek_all(std::string_view key) {
  for (Layer& layer : layers_) layer.seek(key, backward_);
}

// Moves on every layer that is at the lead's key. The lead goes last, since that key is its own.
void StackWalk::pass_lead() {
  const auto move_on = [&](Layer& layer) {
    backward_ ? layer.stored->Prev() : layer.stored->Next();
    layer.look();
  };
  for (Layer& layer : layers_) {
    if (&layer != lead_ && layer.state == Layer::State::AtKey && layer.key == lead_->key) {
      move_on(layer);
    }
  }
  move_on(*lead_);
}

// The layer whose key comes first. Of several, a stalled one goes before the highest.
StackWalk::Layer* StackWalk::find_lead() {
  Layer* lead = nullptr;
  for (Layer& layer : layers_) {
    if (layer.state == Layer::State::Ended) continue;
    const int order = lead == nullptr ? 0 : layer.key.compare(lead->key);
    const bool is_sooner = backward_ ? order > 0 : order < 0;
    if (lead == nullptr || is_sooner || (order == 0 && layer.state == Layer::State::Stalled)) {
      lead = &layer;
    }
  }
  return lead;
}

// Goes on to the first key that is there, and says whether there is one.
bool StackWalk::settle() {
  // Erased keys that were passed one by one: in all, and since the last look for a gap.
  std::size_t passed = 0;
  std::size_t unlooked = 0;
  std::size_t leaps = 0;
  while ((lead_ = find_lead()) != nullptr) {
    const bool is_stalled = lead_->state == Layer::State::Stalled;
    if (!is_stalled && (space_.empty() || value() != kWhiteout)) break;
    step_aside_if_long();
    const std::size_t count = is_stalled ? kLongRun : 1;
    unlooked += count;
    if (unlooked >= kLongRun) {
      unlooked = 0;
      if (leap()) {
        ++leaps;
        continue;
      }
    }
    passed += count;
    is_stalled ? lead_->seek(std::string{lead_->key}, backward_) : pass_lead();
  }
  // The whiteouts that lead up to a leap are mostly in its gap already. Many gaps are to be joined.
  if (passed >= (leaps + 1) * kLongRun || leaps > 2) note_gap();
  return lead_ != nullptr;
}

// If the lead is in a gap, takes every layer past it.
bool StackWalk::leap() {
  const auto gap = gaps_.around(concat(space_, lead_->key), at_->GetSequenceNumber());
  if (!gap) return false;
  const std::string& edge = backward_ ? gap->begin : gap->end;
  if (!edge.starts_with(space_)) {
    for (Layer& layer : layers_) layer.state = Layer::State::Ended;
    return true;
  }
  // Going backward, the edge is in the gap itself, and the lead may be there already.
  const std::string_view target = std::string_view{edge}.substr(space_.size());
  if (target == lead_->key) return false;
  seek_all(target);
  return true;
}

void StackWalk::note_gap() {
  const auto just_after = [&](std::string_view key) { return concat(space_, key, '\0'); };
  Gaps::Range gap;
  if (backward_) {
    gap.begin = lead_ != nullptr ? just_after(lead_->key) : space_ + bounds_.begin;
    gap.end = origin_ ? space_ + *origin_ : end_in(space_, bounds_);
  } else {
    gap.begin = origin_is_live_ ? just_after(origin_.value()) : space_ + origin_.value();
    gap.end = lead_ != nullptr ? concat(space_, lead_->key) : end_in(space_, bounds_);
  }
  gaps_.note(gap, at_->GetSequenceNumber());
}

}  // namespace sandglass
