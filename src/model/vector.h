#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "model/item.h"
#include "model/table_definition.h"

// A vector is a list of numbers, each of which a 32-bit float can approximate.
namespace sandglass {

inline constexpr std::size_t kMaxDimensions = 4096;

std::string_view distance_name(Distance distance);
// `name` is one that distance_name gives.
Distance distance_named(std::string_view name);

bool is_vector_element(const Value& value);
// `value` may be null.
bool is_vector(const Value* value, std::size_t dimensions);
// Throws DynamoDB's validation error if `item` has something else where `index` wants a vector.
void require_vector_fits(const IndexDefinition& index, const Item& item);

// Each of `elements` is a vector element.
std::vector<float> to_floats(const std::vector<Value>& elements);

}  // namespace sandglass
