#include "storage/disk/stacks.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/text.h"
#include "storage/binary.h"
#include "storage/keys.h"
#include "storage/space.h"
#include "storage/storage_error.h"

namespace sandglass {
namespace {

// These start with kEngineTag. They are followed by a space's prefix, an id, and a layer's prefix.
constexpr std::string_view kStacks = "ys";
constexpr std::string_view kLayers = "yl";
constexpr std::string_view kBins = "yb";

std::string encode(const Stack& stack) {
  std::string bytes;
  append_sized(bytes, stack.floor);
  for (const std::string& layer : stack.layers) append_sized(bytes, layer);
  return bytes;
}

Stack decode(std::string_view bytes) {
  BinaryReader in{bytes};
  Stack stack{.floor = std::string{in.sized()}};
  while (!in.rest().empty()) {
    const std::string_view layer = in.sized();
    if (!layer.starts_with(kLayers) && space_of(layer).empty()) BinaryReader::damaged();
    stack.layers.emplace_back(layer);
  }
  return stack;
}

Stack plain_stack(std::string_view space) { return {.layers = {std::string{space}}}; }

// The prefixes of the layers that have a stored key and start with `tag`.
void find_layers(const Rocks& rocks, std::string_view tag, std::vector<std::string>& found) {
  keys::Range all = keys::starting_with(std::string{tag});
  const Rocks::Iterator stored{rocks, std::move(all.begin), std::move(all.end)};
  for (stored->SeekToFirst(); stored.valid(); stored->Seek(keys::starting_with(found.back()).end)) {
    found.emplace_back(tag == kLayers ? stored.key().substr(0, tag.size() + sizeof(std::uint64_t))
                                      : space_of(stored.key()));
  }
}

}  // namespace

bool is_bin(std::string_view space) { return space.starts_with(kBins); }

Stacks::Stacks(Rocks& rocks) : rocks_{rocks} {
  keys::Range all = keys::starting_with(std::string{kStacks});
  const Rocks::Iterator stored{rocks, std::move(all.begin), std::move(all.end)};
  for (stored->SeekToFirst(); stored.valid(); stored->Next()) {
    Stack stack = decode(stored.value());
    for (const std::string_view layer : stack.layers) {
      ++users_[std::string{layer}];
      if (!layer.starts_with(kLayers)) continue;
      last_layer_id_ = std::max(last_layer_id_, BinaryReader{layer.substr(kLayers.size())}.fixed());
    }
    stored_.emplace(stored.key().substr(kStacks.size()), std::move(stack));
  }
}

bool Stacks::is_plain(std::string_view space) const {
  const Lock lock{mutex_};
  return !stored_.contains(space);
}

Stack Stacks::of(std::string_view space, const rocksdb::Snapshot& at) const {
  {
    const Lock lock{mutex_};
    if (at.GetSequenceNumber() >= holds_from_) {
      const auto found = stored_.find(space);
      return found != stored_.end() ? found->second : plain_stack(space);
    }
  }
  const std::optional<std::string> bytes = rocks_.get(concat(kStacks, space), &at);
  return bytes ? decode(*bytes) : plain_stack(space);
}

std::optional<std::string> Stacks::after(std::string_view space) const {
  const Lock lock{mutex_};
  const auto found = stored_.upper_bound(space);
  return found != stored_.end() ? std::optional{found->first} : std::nullopt;
}

std::vector<std::string> Stacks::spaces() const {
  std::vector<std::string> layers;
  for (const char tag : kSpaceTags) find_layers(rocks_, {&tag, 1}, layers);
  find_layers(rocks_, kLayers, layers);

  const Lock lock{mutex_};
  std::vector<std::string> spaces;
  for (const std::string& layer : layers) {
    if (users_.contains(layer)) continue;
    if (stored_.contains(layer) || layer.starts_with(kLayers)) {
      throw StorageError{"a layer of shared keys belongs to no table"};
    }
    spaces.push_back(layer);
  }
  for (const auto& [space, stack] : stored_) {
    if (!stack.layers.empty() && !is_bin(space)) spaces.push_back(space);
  }
  return spaces;
}

Stack& Stacks::Edit::edit(const std::string& space) {
  const auto [entry, is_new] = edited_.try_emplace(space);
  if (!is_new) return entry->second;
  const Lock lock{stacks_.mutex_};
  if (const auto found = stacks_.stored_.find(space); found != stacks_.stored_.end()) {
    return entry->second = found->second;
  }
  users_[space] = 1;
  return entry->second = plain_stack(space);
}

int& Stacks::Edit::users_of(const std::string& layer) {
  const auto [entry, is_new] = users_.try_emplace(layer);
  if (!is_new) return entry->second;
  const Lock lock{stacks_.mutex_};
  const auto found = stacks_.users_.find(layer);
  return entry->second = found != stacks_.users_.end() ? found->second : 0;
}

const Stack& Stacks::Edit::writable(const std::string& space) {
  Stack& stack = edit(space);
  if (!stack.layers.empty() && is_unshared(stack.layers.front())) return stack;
  std::string layer = space;
  if (users_of(layer) > 0) {
    const Lock lock{stacks_.mutex_};
    append_fixed(layer = kLayers, ++stacks_.last_layer_id_);
  }
  users_of(layer) = 1;
  stack.layers.insert(stack.layers.begin(), std::move(layer));
  return stack;
}

std::vector<std::string> Stacks::Edit::replace(const std::string& space, Stack stack) {
  std::swap(edit(space), stack);
  for (const std::string& layer : edit(space).layers) ++users_of(layer);
  std::vector<std::string> unused;
  for (std::string& layer : stack.layers) {
    if (--users_of(layer) > 0) continue;
    // The space that the layer is named after may no longer need a stored stack.
    if (!layer.starts_with(kLayers)) edit(layer);
    unused.push_back(std::move(layer));
  }
  return unused;
}

void Stacks::Edit::bin(const std::string& layer) {
  edited_[concat(kBins, layer)] = {.layers = {layer}};
  users_of(layer) = 1;
}

// A space without a stored stack would show the layer of its own name, so an empty one is stored
// while others use that layer.
bool Stacks::Edit::needs_storing(const std::string& space, const Stack& stack) {
  if (stack.layers.empty()) return users_of(space) > 0;
  return stack != plain_stack(space) || !is_unshared(space);
}

bool Stacks::Edit::write(rocksdb::WriteBatch& batch) {
  bool restacks = false;
  for (const auto& [space, stack] : edited_) {
    const bool is_needed = needs_storing(space, stack);
    const Lock lock{stacks_.mutex_};
    const auto stored = stacks_.stored_.find(space);
    const bool is_stored = stored != stacks_.stored_.end();
    if (is_needed == is_stored && (!is_stored || stored->second == stack)) continue;
    const std::string key = concat(kStacks, space);
    require_ok(is_needed ? batch.Put(key, encode(stack)) : batch.Delete(key), "stage a write");
    restacks = true;
    stacks_.holds_from_ = std::numeric_limits<rocksdb::SequenceNumber>::max();
  }
  // If this throws, reads ask the database for their stacks until the next change of one.
  if (batch.Count() > 0) stacks_.rocks_.write(batch);
  return restacks && publish();
}

bool Stacks::Edit::publish() {
  std::vector<std::string> plain;
  for (const auto& [space, stack] : edited_) {
    if (!needs_storing(space, stack)) plain.push_back(space);
  }
  for (const std::string& space : plain) {
    edited_.erase(space);
    users_[space] = 0;
  }

  const Lock lock{stacks_.mutex_};
  for (const std::string& space : plain) stacks_.stored_.erase(space);
  bool is_untidy = false;
  for (auto& [space, stack] : edited_) {
    is_untidy |= stack.layers.size() > kMostLayers || !stack.floor.empty() || is_bin(space);
    stacks_.stored_[space] = std::move(stack);
  }
  for (const auto& [layer, count] : users_) {
    if (count > 0) {
      is_untidy |= std::exchange(stacks_.users_[layer], count) > 1 && count == 1;
    } else {
      stacks_.users_.erase(layer);
    }
  }
  stacks_.holds_from_ = stacks_.rocks_.db().GetLatestSequenceNumber();
  return is_untidy;
}

}  // namespace sandglass
