#include <iostream>

#include "base/json_writer.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/connect.h"
#include "cli/control_client.h"
#include "cli/json_line.h"
#include "cli/readable.h"
#include "cli/table_transfer.h"
#include "cli/terminal_commands.h"

namespace sandglass::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

// Such as `id (S)`, for the keys of one role in the table's or an index's schema.
std::string keys_of(JsonView table, JsonView schema, std::string_view role) {
  std::vector<std::string> keys;
  for (const JsonView key : schema) {
    if (key["KeyType"].text() != role) continue;
    for (const JsonView defined : table["AttributeDefinitions"]) {
      if (defined["AttributeName"].text() != key["AttributeName"].text()) continue;
      keys.push_back(
          concat(key["AttributeName"].text(), " (", defined["AttributeType"].text(), ')'));
    }
  }
  return join(keys, ", ");
}

std::string capacity_of(JsonView table_or_index) {
  const JsonView units = table_or_index["ProvisionedThroughput"];
  if (units["ReadCapacityUnits"].integer() == 0) return "on demand";
  return concat(units["ReadCapacityUnits"].text(), " read and ", units["WriteCapacityUnits"].text(),
                " write units");
}

std::string projection_of(JsonView index) {
  const JsonView projection = index["Projection"];
  std::vector<std::string> parts{concat(projection["ProjectionType"].text())};
  for (const JsonView name : projection["NonKeyAttributes"]) parts.emplace_back(name.text());
  return join(parts, " ");
}

void print_indexes(JsonView table) {
  Rows rows{{"INDEX", "KIND", "PARTITION KEY", "SORT KEY", "PROJECTION", "ITEMS", "STATUS"}};
  for (const bool global : {true, false}) {
    for (const JsonView index :
         table[global ? "GlobalSecondaryIndexes" : "LocalSecondaryIndexes"]) {
      rows.push_back({concat(index["IndexName"].text()), global ? "global" : "local",
                      keys_of(table, index["KeySchema"], "HASH"),
                      keys_of(table, index["KeySchema"], "RANGE"), projection_of(index),
                      concat(index["ItemCount"].text()), concat(index["IndexStatus"].text())});
    }
  }
  if (rows.size() == 1) return;
  std::cout << '\n';
  print_rows(rows);
}

void print_table(JsonView table, const std::optional<std::string>& ttl) {
  const JsonView stream = table["StreamSpecification"];
  std::vector<std::string> replicas;
  for (const JsonView replica : table["Replicas"])
    replicas.emplace_back(replica["RegionName"].text());
  Rows rows{
      {"Table", concat(table["TableName"].text())},
      {"Status", concat(table["TableStatus"].text())},
      {"Partition key", keys_of(table, table["KeySchema"], "HASH")},
      {"Sort key", keys_of(table, table["KeySchema"], "RANGE")},
      {"Items", concat(table["ItemCount"].text(), ", in ",
                       count_of(table["TableSizeBytes"].integer(), "byte"))},
      {"Capacity", capacity_of(table)},
      {"TTL", ttl ? concat("on ", *ttl) : "off"},
      {"Stream",
       concat(stream["StreamEnabled"].is_true() ? stream["StreamViewType"].text() : "off")},
      {"Replicas", join(replicas, ", ")},
      {"Deletion protection", table["DeletionProtectionEnabled"].is_true() ? "on" : ""},
      {"Created", date_of(table["CreationDateTime"])},
      {"ARN", concat(table["TableArn"].text())},
  };
  std::erase_if(rows, [](const std::vector<std::string>& row) { return row.back().empty(); });
  print_rows(rows);
  print_indexes(table);
}

int describe(const Arguments& arguments) {
  DynamoDbClient server = connect(arguments);
  const std::string name = arguments.value("table").value();
  try {
    const JsonDocument answer = describe_table(server, name);
    if (arguments.has("json")) {
      std::cout << json_line(answer.root()) << '\n';
    } else {
      print_table(answer.root()["Table"], ttl_attribute(server, name));
    }
  } catch (const DynamoDbError& error) {
    if (error.type() != "ResourceNotFoundException") throw;
    throw missing_table(arguments, server, name);
  }
  return 0;
}

// A table may be deleted after it is listed.
void for_each_table(DynamoDbClient& server, FunctionRef<void(JsonView)> visit) {
  for (const std::string& name : list_tables(server)) {
    try {
      visit(describe_table(server, name).root()["Table"]);
    } catch (const DynamoDbError& error) {
      if (error.type() != "ResourceNotFoundException") throw;
    }
  }
}

int list(const Arguments& arguments) {
  DynamoDbClient server = connect(arguments);
  if (arguments.has("json")) {
    JsonWriter json;
    json.begin_object().begin_array("Tables");
    for_each_table(server, [&](JsonView table) { json.value(table); });
    std::cout << printable_json(json.end_array().end_object().take()) << '\n';
    return 0;
  }
  Rows rows{{"TABLE", "ITEMS", "BYTES", "PARTITION KEY", "SORT KEY", "STATUS"}};
  for_each_table(server, [&](JsonView table) {
    rows.push_back(
        {concat(table["TableName"].text()), concat(table["ItemCount"].text()),
         concat(table["TableSizeBytes"].text()), keys_of(table, table["KeySchema"], "HASH"),
         keys_of(table, table["KeySchema"], "RANGE"), concat(table["TableStatus"].text())});
  });
  if (rows.size() > 1) {
    print_rows(rows);
  } else {
    std::cout << "No tables at " << server.describe() << ".\n";
    mention_other_tables(arguments);
  }
  return 0;
}

}  // namespace

std::vector<Command> table_commands() {
  return {
      {"tables", "List the tables, with their keys and sizes", with_one_sandbox_options({}), list},
      {"describe", "Show a table's keys, indexes and settings",
       with_one_sandbox_options({{"table", Option::Kind::Operand, "The table", "TABLE"}}),
       describe},
  };
}

}  // namespace sandglass::cli
