#include "model/table_definition.h"

#include <algorithm>
#include <array>

#include "model/item_size.h"
#include "model/vector.h"

namespace sandglass {
namespace {

bool reads(const VectorDefinition& vector, std::string_view attribute) {
  return attribute == vector.attribute ||
         std::ranges::find(vector.search_schema, attribute, &KeyAttribute::name) !=
             vector.search_schema.end();
}

bool has_vector(const VectorDefinition& vector, const Item& item) {
  return is_vector(item.find(vector.attribute), vector.dimensions);
}

}  // namespace

std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 4> kNames{"ACTIVE", "CREATING", "UPDATING", "DELETING"};
  return kNames.at(static_cast<std::size_t>(status));
}

TableDefinition TableDefinition::hidden_copy() const {
  TableDefinition copy;
  copy.region = region;
  copy.name = name;
  copy.role = TableRole::Hidden;
  copy.keys = keys;
  return copy;
}

TableDefinition TableDefinition::hidden_copy_with_entries() const {
  TableDefinition copy = hidden_copy();
  copy.indexes = indexes;
  copy.ttl = ttl;
  return copy;
}

bool IndexDefinition::has_entries_of(const IndexDefinition& other) const {
  return keys == other.keys && projection == other.projection &&
         non_key_attributes == other.non_key_attributes && vector == other.vector;
}

const IndexDefinition* TableDefinition::find_index(std::string_view index_name) const {
  const auto found = std::ranges::find(indexes, index_name, &IndexDefinition::name);
  return found == indexes.end() ? nullptr : &*found;
}

const StreamDefinition* TableDefinition::open_stream() const {
  return streams.empty() || streams.back().closed_at ? nullptr : &streams.back();
}

const KinesisDestination* TableDefinition::live_destination() const {
  using enum KinesisDestination::State;
  if (kinesis.empty()) return nullptr;
  const KinesisDestination& last = kinesis.back();
  return last.state == Disabled || last.state == Failed ? nullptr : &last;
}

std::vector<KeyAttribute> TableDefinition::key_attributes() const {
  std::vector<KeyAttribute> all = keys.attributes();
  for (const IndexDefinition& index : indexes) {
    for (KeyAttribute& attribute : index.keys.attributes()) all.push_back(std::move(attribute));
    if (!index.vector) continue;
    all.insert(all.end(), index.vector->search_schema.begin(), index.vector->search_schema.end());
  }
  std::ranges::sort(all, {}, &KeyAttribute::name);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

bool TableDefinition::projects(const IndexDefinition& index, std::string_view attribute) const {
  return index.projection == ProjectionType::All || keys.find(attribute) != nullptr ||
         index.keys.find(attribute) != nullptr ||
         (index.vector && reads(*index.vector, attribute)) ||
         std::ranges::find(index.non_key_attributes, attribute) != index.non_key_attributes.end();
}

std::optional<Item> TableDefinition::index_entry(const IndexDefinition& index,
                                                 const Item& item) const {
  if (!index.keys.covers(item)) return std::nullopt;
  if (index.vector && !has_vector(*index.vector, item)) return std::nullopt;
  if (index.projection == ProjectionType::All) return item;
  std::vector<Attribute> projected;
  for (const Attribute& attribute : item) {
    if (projects(index, attribute.name)) projected.push_back(attribute);
  }
  return Item{std::move(projected)};
}

std::size_t TableDefinition::billed_size(const Item& item) const {
  std::size_t size = size_of(item);
  std::vector<std::string_view> counted;
  for (const IndexDefinition& index : indexes) {
    if (!index.vector || !has_vector(*index.vector, item)) continue;
    const std::string& attribute = index.vector->attribute;
    if (std::ranges::find(counted, attribute) != counted.end()) continue;
    counted.push_back(attribute);
    size = size - size_of(item.at(attribute)) + (sizeof(float) * index.vector->dimensions);
  }
  return size;
}

}  // namespace sandglass
