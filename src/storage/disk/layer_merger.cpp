#include "storage/disk/layer_merger.h"

#include <utility>

#include "base/text.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// Writers to shared spaces wait for a step.
constexpr std::size_t kStepKeys = 256;
constexpr std::size_t kStepBytes = std::size_t{1} << 20;

}  // namespace

bool LayerMerger::step(LayerWriter& writer) {
  const std::optional<Merge> merge = space_.empty() ? std::nullopt : merge_for(writer.stacks());
  if (std::exchange(under_way_, merge) != merge) next_key_.clear();
  if (merge) {
    advance(writer, *merge);
    return true;
  }
  space_ = stacks_.after(space_).value_or("");
  return !space_.empty();
}

void LayerMerger::restart() {
  space_.clear();
  under_way_.reset();
}

std::optional<LayerMerger::Merge> LayerMerger::merge_for(Stacks::Edit& edit) const {
  const Stack& stack = edit.of(space_);
  if (stack.size() < 2 || !edit.is_unshared(stack[0])) return std::nullopt;
  if (edit.is_unshared(stack[1])) return Merge{Way::Down, stack[0], stack[1]};
  if (stack.size() > kMostLayers) return Merge{Way::Up, stack[0], stack[1]};
  return std::nullopt;
}

void LayerMerger::advance(LayerWriter& writer, const Merge& merge) {
  Stack stack = writer.stacks().of(space_);
  const std::string& source = merge.way == Way::Down ? merge.upper : merge.lower;
  const bool from_start = next_key_.empty();
  const Rocks::Iterator stored{rocks_, source + next_key_, keys::starting_with(source).end};
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (stored->SeekToFirst(); stored.valid(); stored->Next()) {
    const std::string_view key = stored.key().substr(source.size());
    if (count++ == kStepKeys || bytes > kStepBytes) {
      next_key_ = key;
      return;
    }
    bytes += stored.value().size();
    if (merge.way == Way::Up) {
      if (!rocks_.get(concat(merge.upper, key))) writer.put(merge.upper, key, stored.value());
      continue;
    }
    writer.erase({&merge.upper, 1}, key);
    if (stored.value() == kWhiteout) {
      writer.erase(std::span{stack}.subspan(1), key);
    } else {
      writer.put(merge.lower, key, stored.value());
    }
  }
  next_key_.clear();
  // Writes may have come to the upper layer behind a merge of many steps.
  if (merge.way == Way::Down && !from_start) return;
  under_way_.reset();
  std::erase(stack, source);
  writer.restack(space_, std::move(stack));
}

}  // namespace sandglass
