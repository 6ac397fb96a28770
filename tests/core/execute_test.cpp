#include "core/execute/execute.h"

#include "core/bind/bind.h"
#include "harness/catch.h"
#include "harness/test_sandbox.h"
#include "sandbox/visit.h"

namespace sandglass::test {
namespace {

constexpr std::string_view kIndexed = R"(
    "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"},
                             {"AttributeName": "colour", "AttributeType": "S"}],
    "GlobalSecondaryIndexes": [{"IndexName": "by-colour", "Projection": {"ProjectionType": "ALL"},
                                "KeySchema": [{"AttributeName": "colour", "KeyType": "HASH"}]}])";

Visit visit_to(TestSandbox& db) {
  return {
      db.sandboxes(), db.sandbox_ref(), {"test", TestSandbox::kRegion}, Visit::Origin::Sandglass};
}

core::Command command_of(core::Action action, std::string_view index = {}) {
  core::Command command{{"Any", core::Form::Single}};
  command.entries.push_back({{"things", index}, std::move(action)});
  return command;
}

TEST_CASE("a read does not find a table empty that was deleted after binding", "[core]") {
  TestSandbox db;
  db.put(db.create_table("things"), item(R"({"pk": {"S": "a"}})"));
  core::Command command = command_of(core::Get{item(R"({"pk": {"S": "a"}})")});
  REQUIRE_FALSE(core::bind(visit_to(db), command));
  db.call("DeleteTable", R"({"TableName": "things"})");
  CHECK_THROWS_WITH(core::execute(visit_to(db), command, {}), "Requested resource not found");
}

TEST_CASE("a read does not find an index empty that was deleted after binding", "[core]") {
  TestSandbox db;
  db.create_table("things", kIndexed);
  core::Command command = command_of(core::Page{}, "by-colour");
  REQUIRE_FALSE(core::bind(visit_to(db), command));
  db.call("UpdateTable", R"({"TableName": "things",
      "GlobalSecondaryIndexUpdates": [{"Delete": {"IndexName": "by-colour"}}]})");
  db.run_jobs();
  CHECK_THROWS_WITH(core::execute(visit_to(db), command, {}),
                    "The table does not have the specified index: by-colour");
}

TEST_CASE("a write is charged at each key that it touches", "[core]") {
  TestSandbox db;
  db.put(db.create_table("things", kIndexed),
         item(R"({"pk": {"S": "a"}, "colour": {"S": "red"}})"));
  core::Command command =
      command_of(core::Write{.item = item(R"({"pk": {"S": "a"}, "colour": {"S": "blue"}})")});
  const core::Cost cost = visit_to(db).run(command).entries.at(0).cost;

  std::vector<std::string> charged;
  for (const core::Charge& charge : cost) charged.push_back(charge.index + json(charge.key));
  CHECK(charged == std::vector<std::string>{R"({"pk":{"S":"a"}})",
                                            R"(by-colour{"colour":{"S":"red"}})",
                                            R"(by-colour{"colour":{"S":"blue"}})"});
  CHECK(core::units_of(cost) == 3);
}

}  // namespace
}  // namespace sandglass::test
