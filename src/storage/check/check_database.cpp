#include "storage/check/check_database.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/text.h"
#include "storage/check/check_table.h"
#include "storage/definition_codec.h"
#include "storage/keys.h"
#include "storage/space.h"

namespace sandglass {
namespace {

constexpr std::string_view kSubject = "the database";

using SpacesByTable = std::map<TableId, std::vector<std::string>>;

void check_spaces(const TableDefinition& table, const TableProgress& progress,
                  const std::vector<std::string>& found, CheckReport& report) {
  std::vector<std::string> expected = keys::data_spaces(table.id, progress.index_ids());
  expected.push_back(keys::changes(table.id));
  for (const std::string& space : found) {
    if (std::ranges::count(expected, space) > 0) continue;
    report.add(describe_stored_table(table), "it has entries that belong to no index");
  }
}

// Gives the ids of the tables that have a definition, readable or not.
std::set<TableId> check_tables(Database& database, SpacesByTable& spaces, CheckReport& report) {
  const Engine& engine = database.engine();
  std::set<TableId> ids;
  std::set<std::tuple<std::string, std::string, std::string>> names;
  const keys::Range all = keys::starting_with(std::string{keys::kDefinitions});
  Cursor cursor = engine.cursor(all.begin, all.end);
  for (cursor.first(); cursor.valid(); cursor.next()) {
    const TableId id = BinaryReader{cursor.key().substr(all.begin.size())}.fixed();
    ids.insert(id);
    report.attempt(concat("table number ", id), [&] {
      const TableDefinition table = decode_definition(cursor.value());
      if (table.id != id) throw StorageError{"it has the definition of another"};
      if (table.role == TableRole::Listed &&
          !names.emplace(table.sandbox, table.region, table.name).second) {
        report.add(describe_stored_table(table), "another table has its name");
      }
      const std::optional<std::string> progress = engine.get(keys::progress(id));
      if (!progress) throw StorageError{concat("table ", table.name, " has lost its counters")};
      check_table(database, table, decode_progress(*progress), report);
      check_spaces(table, decode_progress(*progress), spaces[id], report);
    });
  }
  return ids;
}

// Gives the ids of the tables that have counters.
std::set<TableId> check_common_keys(const Engine& engine, CheckReport& report) {
  const std::string other_tags = concat(kSpaceTags, kEngineTag);
  const std::string known_tags =
      concat(keys::counter(""), keys::kClocks, keys::kRecords, keys::kDefinitions);
  std::set<TableId> counted;
  Cursor cursor = engine.cursor("", "\xff");
  for (cursor.first(); cursor.valid();) {
    const std::string key{cursor.key()};
    if (key.find_first_of(other_tags) == 0) {
      cursor.seek(keys::starting_with(key.substr(0, 1)).end);
      continue;
    }
    if (key.size() > sizeof(TableId) && key == keys::progress(keys::owner_of(key))) {
      counted.insert(keys::owner_of(key));
    } else if (key.find_first_of(known_tags) != 0) {
      report.add(kSubject, "a key is of no known kind");
    }
    cursor.next();
  }
  return counted;
}

}  // namespace

void check_database(Database& database, CheckReport& report) {
  const Engine& engine = database.engine();
  report.attempt(kSubject, [&] { engine.verify(); });
  SpacesByTable spaces;
  report.attempt(kSubject, [&] {
    for (std::string& space : engine.spaces()) {
      spaces[keys::owner_of(space)].push_back(std::move(space));
    }
  });
  report.attempt(kSubject, [&] {
    const std::set<TableId> defined = check_tables(database, spaces, report);
    std::set<TableId> owners = check_common_keys(engine, report);
    for (const auto& [id, its_spaces] : spaces) owners.insert(id);
    for (const TableId id : owners) {
      if (!defined.contains(id)) report.add(concat("table number ", id), "it has no definition");
    }
  });
}

}  // namespace sandglass
