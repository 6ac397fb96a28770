#include "storage/disk/layer_writer.h"

#include <algorithm>

#include "base/text.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// Erasing a range slows reads until the next flush, so a few small keys go one by one.
constexpr std::size_t kFewKeys = 256;
constexpr std::size_t kFewBytes = std::size_t{64} << 10;

}  // namespace

void LayerWriter::apply(const WriteSet::Change& change) {
  using enum WriteSet::Change::Kind;
  const auto& [kind, space, row] = change;
  switch (kind) {
    case Put: put(edit_.writable(space).front(), row.key(), row.value()); break;
    case Erase: erase(edit_.writable(space), row.key()); break;
    case EraseRange: erase_range(space, row.key(), row.value()); break;
    case Share: restack(space, edit_.of(std::string{row.key()})); break;
    case Drop: restack(space, {}); break;
  }
}

void LayerWriter::put(std::string_view layer, std::string_view key, std::string_view value) {
  require_ok(batch_.Put(concat(layer, key), value), "stage a write");
}

// A whiteout in between does not make one needless here, since a merge may remove its layer.
void LayerWriter::erase(std::span<const std::string> layers, std::string_view key) {
  const auto has_key = [&](const std::string& layer) {
    const std::optional<std::string> value = rocks_.get(concat(layer, key));
    return value && *value != kWhiteout;
  };
  if (std::ranges::any_of(layers.subspan(1), has_key)) return put(layers.front(), key, kWhiteout);
  require_ok(batch_.Delete(concat(layers.front(), key)), "stage a delete");
}

void LayerWriter::restack(const std::string& space, Stack stack) {
  for (std::string& layer : edit_.replace(space, std::move(stack))) {
    const keys::Range all = keys::starting_with(std::move(layer));
    erase_stored(all.begin, all.end);
  }
}

void LayerWriter::erase_range(const std::string& space, std::string_view first,
                              std::string_view last) {
  Stack kept = edit_.writable(space);
  const auto is_covered = [&](const std::string& layer) { return lies_within(layer, first, last); };
  kept.erase(std::remove_if(kept.begin() + 1, kept.end(), is_covered), kept.end());
  restack(space, kept);

  erase_stored(concat(kept.front(), first), concat(kept.front(), last, '\0'));
  for (const std::string& layer : std::span{kept}.subspan(1)) {
    const Rocks::Iterator below{rocks_, concat(layer, first), concat(layer, last, '\0')};
    for (below->SeekToFirst(); below.valid(); below->Next()) {
      step_aside_if_long();
      put(kept.front(), below.key().substr(layer.size()), kWhiteout);
    }
  }
}

bool LayerWriter::lies_within(const std::string& layer, std::string_view first,
                              std::string_view last) const {
  const Rocks::Iterator stored{rocks_, layer, keys::starting_with(layer).end};
  stored->SeekToFirst();
  if (!stored.valid()) return true;
  if (stored.key().substr(layer.size()) < first) return false;
  stored->Seek(concat(layer, last, '\0'));
  return !stored.valid();
}

void LayerWriter::erase_stored(const std::string& begin, const std::string& end) {
  step_aside_if_long();
  const Rocks::Iterator stored{rocks_, begin, end, nullptr, 4 * kFewKeys};
  std::vector<std::string> few;
  std::size_t bytes = 0;
  for (stored->SeekToFirst(); stored.valid() && few.size() < kFewKeys && bytes < kFewBytes;
       stored->Next()) {
    bytes += few.emplace_back(stored.key()).size() + stored.value().size();
  }
  if (stored.valid() || stored.is_incomplete() || bytes >= kFewBytes) {
    erased_bytes_ += std::max<std::uint64_t>({rocks_.size_of(begin, end), bytes, kFewBytes});
    require_ok(batch_.DeleteRange(begin, end), "stage a delete");
    return;
  }
  erased_bytes_ += bytes;
  for (const std::string& key : few) require_ok(batch_.Delete(key), "stage a delete");
}

LayerWriter::Leavings LayerWriter::write() {
  return {.erased_bytes = erased_bytes_, .may_merge = edit_.write(batch_)};
}

}  // namespace sandglass
