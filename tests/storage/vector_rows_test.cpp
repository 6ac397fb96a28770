#include "storage/vector_rows.h"

#include <cmath>
#include <cstring>
#include <random>

#include "base/text.h"
#include "harness/catch.h"
#include "model/vector_score.h"
#include "storage/keys.h"

namespace sandglass::test {
namespace {

// By place, each vector's first element.
using Firsts = std::vector<std::pair<std::string, float>>;

Firsts firsts_in(const VectorRows& rows, const KeyRange* range = nullptr) {
  Firsts found;
  rows.read(range, [&](const VectorRows::Entry& entry) {
    std::memcpy(&found.emplace_back(entry.place, 0).second, entry.floats, sizeof(float));
  });
  return found;
}

TEST_CASE("vector rows stay in order through puts and erasures, and a copy stays as it was") {
  const KeySchema schema{{{"shop"}}, {{"pk"}}};
  const VectorDefinition vector{"point", GENERATE(std::size_t{1}, 2048), {}, {{"shop"}}};
  std::mt19937_64 random{1};
  VectorRows rows;
  std::map<std::string, float> model;
  std::pair<VectorRows, Firsts> earlier;
  for (std::int64_t step = 0; step < 1500; ++step) {
    Item entry{{{"pk", Value::of_string(concat(random() % 300))},
                {"shop", Value::of_string(concat(random() % 3))}}};
    const std::string place = keys::place(schema, entry);
    if (random() % 4 == 0) {
      rows.erase(place);
      model.erase(place);
      continue;
    }
    entry.set("point",
              Value::of_list(std::vector(vector.dimensions, Value::of_number(Number{step}))));
    rows.put(place, vector, entry);
    model[place] = static_cast<float>(step);
    if (step < 700) earlier = {rows, {model.begin(), model.end()}};
  }
  CHECK((firsts_in(rows) == Firsts{model.begin(), model.end()}));
  CHECK((firsts_in(earlier.first) == earlier.second));

  const KeyRange range{.partition = {Value::of_string("1")}};
  const keys::Range shop = keys::query("", range);
  CHECK((firsts_in(rows, &range) ==
         Firsts{model.lower_bound(shop.begin), model.lower_bound(shop.end)}));
}

TEST_CASE("a score counts every element, at every length") {
  for (std::size_t length = 1; length <= 70; ++length) {
    std::vector<float> rising(length);
    for (std::size_t i = 0; i < length; ++i) rising[i] = static_cast<float>(i + 1);
    const std::vector<float> ones(length, 1);
    const auto* floats = reinterpret_cast<const char*>(rising.data());
    const auto n = static_cast<double>(length);
    const double squares = squared_length(rising);
    CHECK(squares == n * (n + 1) * (2 * n + 1) / 6);
    CHECK(VectorScorer{Distance::DotProduct, ones}.score(floats, squares) == n * (n + 1) / 2);
    CHECK(VectorScorer{Distance::Euclidean, ones}.score(floats, squares) ==
          std::sqrt((n - 1) * n * (2 * n - 1) / 6));
    CHECK(VectorScorer{Distance::Cosine, rising}.score(floats, squares) == 0);
  }
}

}  // namespace
}  // namespace sandglass::test
