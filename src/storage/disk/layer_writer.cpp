#include "storage/disk/layer_writer.h"

#include <algorithm>

#include "base/text.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// More than this is erased in the background, key by key. RocksDB's erasure of a range slows all
// reads until the next flush, and in version 7.8 fails an assertion if the disk fills before that.
constexpr std::size_t kFewKeys = 256;
constexpr std::size_t kFewBytes = std::size_t{256} << 10;

}  // namespace

void LayerWriter::apply(const WriteSet::Change& change) {
  using enum WriteSet::Change::Kind;
  const auto& [kind, space, row] = change;
  switch (kind) {
    case Put: put(edit_.writable(space).layers.front(), row.key(), row.value()); break;
    case Erase: erase(edit_.writable(space).layers, row.key()); break;
    case Trim: trim(space, row.key(), row.value()); break;
    case Share: replace(space, edit_.of(std::string{row.key()})); break;
    case Drop: replace(space, {}); break;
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

void LayerWriter::erase_stored(const Rocks::Iterator& stored) {
  erased_bytes_ += stored.key().size() + stored.value().size();
  require_ok(batch_.Delete(stored.key()), "stage a delete");
}

void LayerWriter::replace(const std::string& space, Stack stack) {
  for (const std::string& layer : edit_.replace(space, std::move(stack))) {
    if (!erase_if_few(layer, keys::starting_with(layer).end)) edit_.bin(layer);
  }
}

void LayerWriter::trim(const std::string& space, std::string_view first, std::string_view last) {
  Stack stack = edit_.of(space);
  if (stack.layers.empty()) return;
  const std::string& top = stack.layers.front();
  const bool has_one_own = stack.layers.size() == 1 && edit_.is_unshared(top);
  if (has_one_own && erase_if_few(concat(top, first), concat(top, last, '\0'))) return;
  stack.floor = std::max(stack.floor, concat(last, '\0'));
  replace(space, std::move(stack));
}

// Says whether it has erased all the stored keys in [begin, end). If not, it may have erased some.
bool LayerWriter::erase_if_few(std::string begin, std::string end) {
  step_aside_if_long();
  const Rocks::Iterator stored{rocks_, std::move(begin), std::move(end), nullptr, 4 * kFewKeys};
  const std::uint64_t most_bytes = erased_bytes_ + kFewBytes;
  std::size_t count = 0;
  for (stored->SeekToFirst(); stored.valid(); stored->Next()) {
    if (count++ == kFewKeys || erased_bytes_ > most_bytes) return false;
    erase_stored(stored);
  }
  return !stored.is_incomplete();
}

}  // namespace sandglass
