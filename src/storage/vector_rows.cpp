#include "storage/vector_rows.h"

#include "model/vector.h"
#include "storage/keys.h"
#include "storage/stored_item.h"

namespace sandglass {

Item VectorRows::Entry::search_attributes(const VectorDefinition& vector) const {
  BinaryReader in{row_->value().substr(vector.dimensions * sizeof(float))};
  return read_item(in);
}

void VectorRows::put(std::string_view place, const VectorDefinition& vector, const Item& entry) {
  const std::vector<float> floats = to_floats(entry.at(vector.attribute).elements());
  if (floats.size() != vector.dimensions) BinaryReader::damaged();
  std::string value{reinterpret_cast<const char*>(floats.data()), floats.size() * sizeof(float)};
  Item searchable;
  for (const KeyAttribute& attribute : vector.search_schema) {
    if (const Value* found = entry.find(attribute.name)) searchable.set(attribute.name, *found);
  }
  append_item(value, searchable);
  rows_.put({place, value});
}

std::vector<VectorRows::Entry> VectorRows::entries(const KeyRange* range) const {
  const keys::Range wanted = range != nullptr ? keys::query("", *range) : keys::Range{};
  Tree::Walk walk{rows_};
  const Row* end = range != nullptr ? walk.seek(wanted.end) : nullptr;
  std::vector<Entry> found;
  for (const Row* row = walk.seek(wanted.begin); row != end; row = walk.next()) {
    found.emplace_back(*row);
  }
  return found;
}

}  // namespace sandglass
