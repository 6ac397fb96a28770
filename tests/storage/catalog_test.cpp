#include "storage/catalog.h"

#include <algorithm>
#include <functional>
#include <random>

#include "base/text.h"
#include "harness/catch.h"
#include "harness/test_sandbox.h"

namespace sandglass::test {
namespace {

// A label and a table's name.
using Named = std::pair<std::string, std::string>;

std::vector<Named> streams_by_definitions(const Catalog& catalog, std::string_view region,
                                          std::string_view name) {
  std::vector<Named> found;
  for (const TableRef& table : catalog.all()) {
    const DefinitionRef definition = table->definition();
    if (definition->region != region || (!name.empty() && definition->name != name)) continue;
    for (const StreamDefinition& stream : definition->streams) {
      found.emplace_back(stream.label, definition->name);
    }
  }
  std::ranges::sort(found, std::greater{});
  return found;
}

std::vector<Named> streams_one_by_one(const Catalog& catalog, std::string_view region,
                                      std::string_view name) {
  std::vector<Named> found;
  while (true) {
    std::optional<StreamName> after;
    if (!found.empty()) after = {found.back().first, found.back().second};
    std::optional<Named> next;
    catalog.visit_streams(
        region, name, after,
        [&](const TableRef&, const DefinitionRef& definition, const StreamDefinition& stream) {
          next.emplace(stream.label, definition->name);
          return false;
        });
    if (!next) return found;
    found.push_back(*next);
  }
}

TEST_CASE("streams are filed as their tables come, change and go", "[storage]") {
  constexpr std::string_view kOn =
      R"("StreamSpecification": {"StreamEnabled": true, "StreamViewType": "KEYS_ONLY"})";
  constexpr std::string_view kOff = R"("StreamSpecification": {"StreamEnabled": false})";
  constexpr std::string_view kShape = R"("BillingMode": "PAY_PER_REQUEST",
      "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"}],
      "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}], )";

  TestSandbox db;
  std::mt19937 random{GENERATE(1U, 2U, 3U)};
  std::size_t most = 0;
  for (int step = 0; step < 300; ++step) {
    const std::string_view region = random() % 3 == 0 ? "eu-west-1" : TestSandbox::kRegion;
    const std::string name = concat("table", random() % 4);
    const std::string start = concat(R"({"TableName": ")", name, '"');
    // A call that does not suit the table's state is refused, and changes nothing.
    switch (random() % 6) {
      case 0: db.try_call("CreateTable", concat(start, ", ", kShape, kOn, '}'), region); break;
      case 1: db.try_call("UpdateTable", concat(start, ", ", kOn, '}'), region); break;
      case 2: db.try_call("UpdateTable", concat(start, ", ", kOff, '}'), region); break;
      case 3: db.try_call("DeleteTable", concat(start, '}'), region); break;
      case 4: db.advance(std::chrono::hours{random() % 5}); break;
      default: db.run_jobs();
    }
    const Catalog& catalog = db.store().catalog();
    for (const std::string_view list : {std::string_view{}, std::string_view{name}}) {
      const std::vector<Named> expected = streams_by_definitions(catalog, region, list);
      REQUIRE(streams_one_by_one(catalog, region, list) == expected);
      most = std::max(most, expected.size());
    }
  }
  CHECK(most >= 5);
}

}  // namespace
}  // namespace sandglass::test
