#include "storage/disk/layer_tidier.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// Writers to shared spaces wait for a step.
constexpr std::size_t kStepKeys = 1000;
constexpr std::size_t kStepBytes = std::size_t{2} << 20;

std::string end_of(const std::string& layer) { return keys::starting_with(layer).end; }

}  // namespace

bool LayerTidier::step(LayerWriter& writer) {
  if (!stacks_.is_plain(space_)) {
    const std::optional<Chore> chore = chore_for(writer.stacks());
    if (std::exchange(under_way_, chore) != chore) next_key_.clear();
    if (chore) {
      advance(writer, *chore);
      return true;
    }
    if (drop_trimmed(writer.stacks())) return true;
  }
  space_ = stacks_.after(space_).value_or("");
  return !space_.empty();
}

void LayerTidier::note_replaced(std::string_view space) {
  if (space == space_) under_way_.reset();
}

std::optional<LayerTidier::Chore> LayerTidier::chore_for(Stacks::Edit& edit) const {
  using enum Chore::Kind;
  const auto& [layers, floor] = edit.of(space_);
  if (layers.empty()) return std::nullopt;
  if (is_bin(space_)) return Chore{Empty, layers[0]};
  for (const std::string& layer : layers) {
    if (floor.empty() || !edit.is_unshared(layer)) continue;
    Chore trim{Trim, layer};
    if (under_way_ == trim || has_key(layer, layer + floor)) return trim;
  }
  if (layers.size() < 2 || !edit.is_unshared(layers[0])) return std::nullopt;
  if (edit.is_unshared(layers[1])) return Chore{MoveDown, layers[0], layers[1]};
  if (layers.size() > kMostLayers) return Chore{CopyUp, layers[1], layers[0]};
  return std::nullopt;
}

bool LayerTidier::has_key(const std::string& begin, const std::string& end) const {
  const Rocks::Iterator stored{rocks_, begin, end};
  stored->SeekToFirst();
  return stored.valid();
}

// Takes out the shared layers that lie below the floor, and the floor once it hides nothing. The
// stack's own layers have been trimmed. Says whether that changed anything.
bool LayerTidier::drop_trimmed(Stacks::Edit& edit) const {
  Stack stack = edit.of(space_);
  if (stack.floor.empty()) return false;
  bool hides_keys = false;
  std::erase_if(stack.layers, [&](const std::string& layer) {
    if (edit.is_unshared(layer)) return false;
    if (!has_key(layer + stack.floor, end_of(layer))) return true;
    hides_keys |= has_key(layer, layer + stack.floor);
    return false;
  });
  if (!hides_keys) stack.floor.clear();
  if (stack == edit.of(space_)) return false;
  edit.replace(space_, std::move(stack));
  return true;
}

void LayerTidier::advance(LayerWriter& writer, const Chore& chore) {
  using enum Chore::Kind;
  Stack stack = writer.stacks().of(space_);
  const std::string& source = chore.source;
  const bool from_start = next_key_.empty();
  const bool trims = chore.kind == Trim;
  const Rocks::Iterator stored{
      rocks_, source + (chore.kind == CopyUp ? std::max(next_key_, stack.floor) : next_key_),
      trims ? source + stack.floor : end_of(source)};
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (stored->SeekToFirst(); stored.valid(); stored->Next()) {
    if (count++ == kStepKeys || bytes > kStepBytes) {
      next_key_ = stored.key().substr(source.size());
      return;
    }
    bytes += stored.value().size();
    handle(writer, chore, stored);
  }
  under_way_.reset();
  // Writes may have come to the top layer behind a move of many steps.
  if (trims || (chore.kind == MoveDown && !from_start)) return;
  // It is empty now, or else shared.
  std::erase(stack.layers, source);
  writer.stacks().replace(space_, std::move(stack));
}

void LayerTidier::handle(LayerWriter& writer, const Chore& chore,
                         const Rocks::Iterator& stored) const {
  using enum Chore::Kind;
  const std::string_view key = stored.key().substr(chore.source.size());
  if (chore.kind == CopyUp) {
    if (!rocks_.get(concat(chore.target, key))) writer.put(chore.target, key, stored.value());
    return;
  }
  writer.erase_stored(stored);
  if (chore.kind != MoveDown) return;
  if (stored.value() == kWhiteout) {
    writer.erase(std::span{writer.stacks().of(space_).layers}.subspan(1), key);
  } else {
    writer.put(chore.target, key, stored.value());
  }
}

}  // namespace sandglass
