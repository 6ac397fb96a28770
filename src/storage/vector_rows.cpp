#include "storage/vector_rows.h"

#include <cstring>

#include "base/relay.h"
#include "base/text.h"
#include "model/vector.h"
#include "model/vector_score.h"
#include "storage/keys.h"
#include "storage/stored_item.h"

namespace sandglass {
namespace {

// A write copies its block, and reads the places in it.
constexpr std::size_t kMostBlockBytes = std::size_t{128} << 10;
constexpr std::size_t kMostBlockEntries = 256;

template <class Element>
std::string_view bytes_of(std::span<const Element> elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()};
}

// An entry is its sized place, its sized attributes, its squared length and its sized floats.
inline VectorRows::Entry read_entry(BinaryReader& in) {
  VectorRows::Entry entry{.place = in.sized(), .encoded_attributes = in.sized()};
  std::memcpy(&entry.squares, in.take(sizeof(double)).data(), sizeof(double));
  entry.floats = in.sized().data();
  return entry;
}

}  // namespace

Item VectorRows::Entry::search_attributes() const {
  BinaryReader in{encoded_attributes};
  return read_item(in);
}

void VectorRows::put(std::string_view place, const VectorDefinition& vector, const Item& entry) {
  const std::vector<float> floats = to_floats(entry.at(vector.attribute).elements());
  if (floats.size() != vector.dimensions) BinaryReader::damaged();
  const double squares = squared_length(floats);
  Item searchable;
  for (const KeyAttribute& attribute : vector.search_schema) {
    if (const Value* found = entry.find(attribute.name)) searchable.set(attribute.name, *found);
  }
  std::string attributes;
  append_item(attributes, searchable);

  std::string encoded;
  append_sized(encoded, place);
  append_sized(encoded, attributes);
  encoded += bytes_of<double>({&squares, 1});
  append_sized(encoded, bytes_of<float>(floats));
  replace(place, encoded);
}

void VectorRows::replace(std::string_view place, std::string_view encoded) {
  Tree::Walk walk{blocks_};
  const Row* found = walk.seek(place);
  if (found == nullptr) found = walk.last();
  if (found == nullptr) return put_blocks(encoded);

  const Row block = *found;
  std::string_view before = block.value();
  std::string_view after;
  for (BinaryReader in{block.value()}; !in.rest().empty();) {
    const std::string_view from_here = in.rest();
    const std::string_view there = read_entry(in).place;
    if (there < place) continue;
    before.remove_suffix(from_here.size());
    after = there == place ? in.rest() : from_here;
    break;
  }
  blocks_.erase(block.key(), block.key());
  put_blocks(concat(before, encoded, after));
}

// As one block, or as two if they are too many.
void VectorRows::put_blocks(std::string_view entries) {
  std::size_t count = 0;
  std::string_view last;
  std::string_view middle;
  std::size_t first_half = 0;
  for (BinaryReader in{entries}; !in.rest().empty(); ++count) {
    last = read_entry(in).place;
    if (2 * in.rest().size() < entries.size()) continue;
    middle = last;
    first_half = entries.size() - in.rest().size();
  }
  if (first_half > 0 && (count > kMostBlockEntries || entries.size() > kMostBlockBytes)) {
    blocks_.put({middle, entries.substr(0, first_half)});
    entries.remove_prefix(first_half);
  }
  if (!entries.empty()) blocks_.put({last, entries});
}

void VectorRows::read(const KeyRange* range, FunctionRef<void(const Entry&)> visit) const {
  const keys::Range wanted = range != nullptr ? keys::query("", *range) : keys::Range{};
  Tree::Walk walk{blocks_};
  for (const Row* block = walk.seek(wanted.begin); block != nullptr; block = walk.next()) {
    step_aside_if_long();
    for (BinaryReader in{block->value()}; !in.rest().empty();) {
      const Entry entry = read_entry(in);
      if (range != nullptr && entry.place >= wanted.end) return;
      if (range == nullptr || entry.place >= wanted.begin) visit(entry);
    }
  }
}

}  // namespace sandglass
