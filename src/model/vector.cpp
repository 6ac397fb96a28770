#include "model/vector.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/ensure.h"
#include "base/text.h"
#include "model/error.h"

namespace sandglass {
namespace {

constexpr std::array<std::string_view, 3> kDistanceNames{"COSINE", "EUCLIDEAN", "DOT_PRODUCT"};

}  // namespace

std::string_view distance_name(Distance distance) {
  return kDistanceNames.at(static_cast<std::size_t>(distance));
}

Distance distance_named(std::string_view name) {
  const auto* found = std::ranges::find(kDistanceNames, name);
  ensure(found != kDistanceNames.end(), "the request's shape lists the distance functions");
  return static_cast<Distance>(found - kDistanceNames.begin());
}

bool is_vector_element(const Value& value) {
  if (value.type() != ValueType::Number) return false;
  return value.number().exponent() <= std::numeric_limits<float>::max_exponent10 ||
         std::isfinite(static_cast<float>(value.number().to_double()));
}

bool is_vector(const Value* value, std::size_t dimensions) {
  return value != nullptr && value->type() == ValueType::List &&
         value->elements().size() == dimensions &&
         std::ranges::all_of(value->elements(), is_vector_element);
}

void require_vector_fits(const IndexDefinition& index, const Item& item) {
  if (!index.vector) return;
  const VectorDefinition& vector = *index.vector;
  const Value* value = item.find(vector.attribute);
  if (value == nullptr || is_vector(value, vector.dimensions)) return;
  const auto invalid = [&](std::string_view what, const std::string& detail) {
    return validation_error(concat("One or more parameter values were invalid. Invalid ", what,
                                   " for parameter ", vector.attribute, detail,
                                   " IndexName: ", index.name));
  };
  if (value->type() != ValueType::List) {
    throw invalid("type", ", Expected: 32-bit floating point number list");
  }
  const std::vector<Value>& elements = value->elements();
  if (elements.size() != vector.dimensions) {
    throw invalid("size", concat(", Expected: ", vector.dimensions, ", Actual: ", elements.size()));
  }
  const auto bad = std::ranges::find_if_not(elements, is_vector_element);
  throw invalid("type", concat('[', bad - elements.begin(),
                               "], Expected: 32-bit floating point number, Actual: ",
                               type_tag(bad->type()), '.'));
}

std::vector<float> to_floats(const std::vector<Value>& elements) {
  std::vector<float> floats;
  floats.reserve(elements.size());
  for (const Value& element : elements) {
    floats.push_back(static_cast<float>(element.number().to_double()));
  }
  return floats;
}

}  // namespace sandglass
