// Data that a release stored opens whole in every later one. formats/N is a data directory of
// version N, and never changes once N is released. docs/storage-format.md says how to add one.

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "admin/check.h"
#include "admin/resume.h"
#include "admin/snapshots.h"
#include "backup/backups.h"
#include "backup/record_codec.h"
#include "backup/transfers/transfer.h"
#include "base/text.h"
#include "harness/catch.h"
#include "lifecycle/seed.h"
#include "model/item_json.h"
#include "storage/definition_codec.h"
#include "storage/disk/data_directory.h"
#include "storage/keys.h"
#include "streams/triggers/trigger.h"
#include "workloads/format_sample.h"

namespace sandglass::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Names = std::set<std::string>;

fs::path fixture(int version) {
  return fs::path{SANDGLASS_SOURCE_DIR} / "tests/storage/formats" / concat(version);
}

fs::path data_in(const TemporaryFolder& folder) { return folder.path() + "/sandglass-data"; }

void write_sample(const TemporaryFolder& folder) {
  TestSandbox db{format_sample::options(folder.path())};
  format_sample::write(db);
}

// The sample as a version's release stored it or, for 0, as this build does.
class Sample {
 public:
  Sample() {
    if (version_ == 0) {
      write_sample(folder_);
    } else {
      fs::copy(fixture(version_), data_in(folder_), fs::copy_options::recursive);
    }
  }

  SandboxesOptions options() const { return format_sample::options(folder_.path()); }

 private:
  int version_ = GENERATE(range(0, kFormatVersion + 1));
  TemporaryFolder folder_;
};

using KeyVisitor = FunctionRef<void(const std::string& kind, std::string_view value)>;

// A kind is a key's tag; after `d` or `y` also the second one, and after `r` the record's kind.
void visit_keys(const Engine& engine, KeyVisitor visit) {
  Cursor cursor = engine.cursor("", "\xff");
  for (cursor.first(); cursor.valid(); cursor.next()) {
    const std::string_view key = cursor.key();
    std::string kind{key.front()};
    if (kind == "d") kind += key.at(keys::items(0).size() - 1);
    if (kind == "y") kind += key.at(1);
    if (kind == keys::kRecords) {
      BinaryReader rest{key.substr(1)};
      rest.sized();
      kind = rest.sized();
    }
    visit(kind, cursor.value());
  }
}

// The first column of the table that ends docs/storage-format.md.
Names documented_record_kinds() {
  std::ifstream document{fs::path{SANDGLASS_SOURCE_DIR} / "docs/storage-format.md"};
  std::string line;
  while (std::getline(document, line) && !line.starts_with("| record kind |")) {
  }
  Names kinds;
  while (std::getline(document, line) && line.starts_with('|')) {
    std::istringstream cell{line.substr(0, line.find('|', 1))};
    for (std::string before, kind;
         std::getline(cell, before, '`') && std::getline(cell, kind, '`');) {
      kinds.insert(kind);
    }
  }
  return kinds;
}

// A renamed member would take its default without a word.
void require_members_kept(JsonView stored, JsonView kept) {
  CAPTURE(stored.key());
  REQUIRE(stored.kind() == kept.kind());
  REQUIRE(stored.text() == kept.text());
  REQUIRE(stored.size() <= kept.size());
  auto element = kept.begin();
  for (const JsonView part : stored) {
    require_members_kept(part, stored.kind() == JsonKind::Array ? *element : kept[part.key()]);
    ++element;
  }
}

// Empty for a kind that is not JSON.
std::string reencoded(std::string_view kind, std::string_view value) {
  if (kind == keys::kDefinitions) return encode_definition(decode_definition(value));
  if (kind.ends_with("backup")) return backup::encode_backup(backup::decode_backup(value));
  if (kind == "trigger") return streams::encode_trigger(streams::decode_trigger(value));
  if (kind != "transfer" && kind != "ended-transfer") return {};
  return backup::encode_transfer(backup::decode_transfer(value));
}

// The sample in a running sandbox, a minute on, with its background work done.
class Opened : Sample {
 public:
  Opened() {
    db.advance(1min);
    db.run_jobs();
  }

  TableRef table(std::string_view name, std::string_view region = TestSandbox::kRegion) {
    return db.store().catalog().find(region, name);
  }

  Names keys_in(std::string_view name, std::string_view region = TestSandbox::kRegion) {
    Names found;
    REQUIRE(table(name, region));
    for (const Item& each : db.items(table(name, region))) found.emplace(each.at("pk").bytes());
    return found;
  }

  Item first_of(std::string_view operation, std::string_view request) {
    const JsonDocument answer = db.call(operation, request);
    REQUIRE(answer.root()["Items"].size() == 1);
    return decode_item(*answer.root()["Items"].begin(), Wording::Current);
  }

  void items_and_indexes_are_found_by_key() {
    const Item order = item(format_sample::kOrder);
    CHECK(first_of("Query", R"({"TableName": "orders",
        "KeyConditionExpression": "pk = :pk AND sk = :sk",
        "ExpressionAttributeValues": {":pk": {"S": "zoë"}, ":sk": {"N": "-12.5"}}})") == order);
    CHECK(first_of("Query", R"({"TableName": "orders", "IndexName": "by_rank",
        "KeyConditionExpression": "pk = :pk",
        "ExpressionAttributeValues": {":pk": {"S": "zoë"}}})") == order);
    CHECK(first_of("Query", R"({"TableName": "orders", "IndexName": "by_code",
        "KeyConditionExpression": "code = :code",
        "ExpressionAttributeValues": {":code": {"B": "AAH/"}}})") ==
          item(R"({"pk": {"S": "zoë"}, "sk": {"N": "-12.5"}, "code": {"B": "AAH/"},
              "yes": {"BOOL": true}})"));
    const JsonDocument near = db.call("SearchVectors", R"({"TableName": "points",
        "IndexName": "near", "SearchVector": [{"N": "0"}, {"N": "0"}], "TopK": 5})");
    CHECK(near.root()["SearchResults"].size() == 1);
    CHECK(table("orders")->definition()->tags == Tags{{"team", "red"}});
  }

  void the_trigger_has_its_backlog() {
    std::vector<Cause> causes;
    db.store().read_records("trigger", [&](std::string_view, std::string_view text) {
      const streams::Trigger trigger = streams::decode_trigger(text);
      for (const auto& part : trigger.feed(db.store()).ahead_of(trigger.position)) {
        db.store()
            .view()
            .log(part.stream.table->id())
            .read(part.unread, [&](ChangeRecord&& change) {
              causes.push_back(change.cause);
              return true;
            });
      }
    });
    CHECK(causes == std::vector{Cause::User, Cause::User, Cause::Ttl, Cause::User});
  }

  void unfinished_work_has_finished() {
    CHECK(std::ssize(keys_in("restored")) == format_sample::kManyItems);
    const TableRef many = table("many");
    CHECK(db.items(many, many->definition()->find_index("by_n")).size() == 21);
    for (const char* name : {"imported", "importing"}) CHECK(keys_in(name) == Names{"imported"});
    CHECK(keys_in("global", "eu-west-1") == Names{"delivered", "pending"});

    const auto only = [&](backup::TransferKind kind) {
      return backup::list_transfers(db.store(), kind, TestSandbox::kRegion).at(0);
    };
    CHECK(only(backup::TransferKind::Export).counts.items == format_sample::kManyItems);
    CHECK(only(backup::TransferKind::BulkLoad).ending.outcome == backup::Outcome::Cancelled);
  }

  void the_past_can_be_restored() {
    const JsonDocument listed = db.call("ListBackups", R"({"BackupType": "ALL"})");
    for (const JsonView backup : listed.root()["BackupSummaries"]) {
      db.call("RestoreTableFromBackup",
              concat(R"({"BackupArn": ")", backup["BackupArn"].text(),
                     R"(", "TargetTableName": "from-)", backup["TableName"].text(), R"("})"));
    }
    db.call("RestoreTableToPointInTime", R"({"SourceTableName": "orders",
        "TargetTableName": "earlier", "RestoreDateTime": 1893456002})");
    db.run_jobs();
    CHECK(keys_in("from-orders") == Names{"zoë"});
    CHECK(keys_in("from-deleted") == Names{"last"});
    CHECK(keys_in("earlier") == Names{"old", "zoë"});
  }

  void the_order_expires() {
    db.advance(24h);
    CHECK(keys_in("orders").empty());
  }

  void the_snapshot_can_be_restored() {
    for (const SandboxStep step = restore_snapshot("saved"); !step(db.sandbox());) {
    }
    CHECK(keys_in("orders") == Names{"zoë"});
    CHECK(keys_in("many").empty());
    CHECK(db.store().record(Seed::kRecordKind, TestSandbox::kRegion) == "seeded");
  }

  TestSandbox db{options()};
};

TEST_CASE("each format's fixture passes the check, and keeps every member", "[format]") {
  const Sample sample;
  Database database{sample.options().database};
  CHECK(check_stored_data(database).problems() == std::vector<std::string>{});
  CHECK(load_sandboxes(database.engine()).at(0).clock_offset != Duration{});
  visit_keys(database.engine(), [](const std::string& kind, std::string_view value) {
    const std::string kept = reencoded(kind, value);
    if (!kept.empty()) require_members_kept(JsonDocument{value}.root(), JsonDocument{kept}.root());
  });
}

TEST_CASE("each format's fixture opens whole, and its work goes on", "[format]") {
  Opened sample;
  sample.items_and_indexes_are_found_by_key();
  sample.the_trigger_has_its_backlog();
  sample.unfinished_work_has_finished();
  sample.the_past_can_be_restored();
  sample.the_order_expires();
  sample.the_snapshot_can_be_restored();
  CHECK(check_stored_data(sample.db.store().database()).problems() == std::vector<std::string>{});
}

TEST_CASE("each format's fixture has its clock returned, and keeps all", "[format]") {
  Opened sample;
  sample.db.sandbox().change_clock(
      [](Clock& clock) { clock.set(std::max(clock.now(), Clock::wall_time() + 1h)); });
  resume_stored(sample.db.sandboxes());
  sample.db.run_jobs();
  CHECK(sample.db.sandbox().clock().state().offset == Duration{});
  CHECK(sample.table("orders")->definition()->created_at <= Clock::wall_time());
  sample.items_and_indexes_are_found_by_key();
  sample.the_trigger_has_its_backlog();
  sample.unfinished_work_has_finished();
  CHECK(check_stored_data(sample.db.store().database()).problems() == std::vector<std::string>{});
  sample.the_snapshot_can_be_restored();
}

TEST_CASE("older data is marked as of the newest format once it is opened to write", "[format]") {
  const TemporaryFolder folder;
  fs::copy(fixture(1), data_in(folder), fs::copy_options::recursive);
  const auto version_after = [&](Access access) {
    const Database database{{.path = folder.path(), .access = access}};
    int version = 0;
    std::ifstream{data_in(folder) / "FORMAT"} >> version;
    return version;
  };
  CHECK(version_after(Access::Read) == 1);
  CHECK(version_after(Access::Create) == kFormatVersion);
}

TEST_CASE("the newest fixture holds every kind of key and of record", "[format]") {
  const TemporaryFolder folder;
  fs::copy(fixture(kFormatVersion), data_in(folder), fs::copy_options::recursive);
  Database database{{.path = folder.path()}};
  Names found;
  visit_keys(database.engine(), [&](const std::string& kind, auto) { found.insert(kind); });
  Names expected = documented_record_kinds();
  expected.insert({"c", "s", "t", "p", "di", "dx", "de", "dt", "dk", "l", "ys", "yl"});
  CHECK(found == expected);
}

TEST_CASE("write the newest format's fixture", "[.write-fixture]") {
  const TemporaryFolder folder;
  write_sample(folder);
  // RocksDB makes these again.
  for (const fs::directory_entry& file : fs::directory_iterator{data_in(folder) / "db"}) {
    const std::string name = file.path().filename();
    if (name == "LOCK" || name.starts_with("OPTIONS")) fs::remove(file);
  }
  fs::remove_all(fixture(kFormatVersion));
  fs::create_directories(fixture(kFormatVersion));
  fs::copy(data_in(folder), fixture(kFormatVersion), fs::copy_options::recursive);
}

}  // namespace
}  // namespace sandglass::test
