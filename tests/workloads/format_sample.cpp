#include "workloads/format_sample.h"

#include <rocksdb/options.h>

#include <filesystem>
#include <fstream>

#include "access/principals.h"
#include "admin/snapshots.h"
#include "base/text.h"
#include "lifecycle/leftover_scaling.h"
#include "lifecycle/seed.h"
#include "streams/triggers/checkpoint.h"

namespace sandglass::test::format_sample {
namespace {

using namespace std::chrono_literals;

void keep_history(TestSandbox& db, std::string_view table) {
  db.call("UpdateContinuousBackups", concat(R"({"TableName": ")", table, R"(",
      "PointInTimeRecoverySpecification": {"PointInTimeRecoveryEnabled": true}})"));
}

void put(TestSandbox& db, std::string_view table, std::string_view item) {
  db.call("PutItem", concat(R"({"TableName": ")", table, R"(", "Item": )", item, '}'));
}

void write_orders(TestSandbox& db) {
  db.call("CreateTable", R"({"TableName": "orders", "BillingMode": "PAY_PER_REQUEST",
      "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"},
          {"AttributeName": "sk", "AttributeType": "N"},
          {"AttributeName": "rank", "AttributeType": "N"},
          {"AttributeName": "code", "AttributeType": "B"}],
      "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"},
          {"AttributeName": "sk", "KeyType": "RANGE"}],
      "LocalSecondaryIndexes": [{"IndexName": "by_rank", "Projection": {"ProjectionType": "ALL"},
          "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"},
              {"AttributeName": "rank", "KeyType": "RANGE"}]}],
      "GlobalSecondaryIndexes": [{"IndexName": "by_code",
          "KeySchema": [{"AttributeName": "code", "KeyType": "HASH"}],
          "Projection": {"ProjectionType": "INCLUDE", "NonKeyAttributes": ["yes"]}}],
      "StreamSpecification": {"StreamEnabled": true, "StreamViewType": "NEW_AND_OLD_IMAGES"},
      "Tags": [{"Key": "team", "Value": "red"}]})");
  db.enable_ttl("orders", "expires");
  keep_history(db, "orders");

  streams::Trigger trigger{.id = 1};
  trigger.options.table = "orders";
  trigger.options.region = trigger.options.stored_region = TestSandbox::kRegion;
  trigger.options.url = "http://127.0.0.1:9/never-called";
  trigger.position = trigger.feed(db.store()).start(streams::StartingPosition::Latest).value();
  streams::save_trigger(db.store(), trigger, {});

  put(db, "orders", R"({"pk": {"S": "zoë"}, "sk": {"N": "-12.5"}})");
  put(db, "orders", R"({"pk": {"S": "old"}, "sk": {"N": "0"}, "expires": {"N": "1893456005"}})");
  db.advance(10s);
  put(db, "orders", kOrder);
  db.call("CreateBackup", R"({"TableName": "orders", "BackupName": "nightly"})");
}

void write_other_tables(TestSandbox& db) {
  db.create_table("points", R"("VectorIndexes": [{"IndexName": "near", "Dimensions": 2,
      "VectorAttribute": {"AttributeName": "point"}, "DistanceFunction": "EUCLIDEAN",
      "Projection": {"ProjectionType": "ALL"}}])");
  put(db, "points", R"({"pk": {"S": "p"}, "point": {"L": [{"N": "1"}, {"N": "2"}]}})");

  const TableRef deleted = db.create_table("deleted", R"("StreamSpecification":
      {"StreamEnabled": true, "StreamViewType": "KEYS_ONLY"})");
  SeedTable seeded{{.stream = SeedStream{}}, {}, {}, {item(R"({"pk": {"S": "given"}})")}};
  seeded.definition.name = "seeded";
  seeded.definition.keys = deleted->definition()->keys;
  seeded.definition.on_demand = true;
  Seed{db.store().database(), {seeded}}.apply(db.store(), TestSandbox::kRegion);
  keep_history(db, "deleted");
  put(db, "deleted", R"({"pk": {"S": "last"}})");
  db.call("DeleteTable", R"({"TableName": "deleted"})");

  db.create_table("global", R"("StreamSpecification":
      {"StreamEnabled": true, "StreamViewType": "NEW_AND_OLD_IMAGES"})");
  db.call("UpdateTable", R"({"TableName": "global",
      "ReplicaUpdates": [{"Create": {"RegionName": "eu-west-1"}}]})");
  db.run_jobs();
  put(db, "global", R"({"pk": {"S": "delivered"}})");
  put(db, "global", R"({"pk": {"S": "erased"}})");
}

void write_receipt_and_neighbours(TestSandbox& db) {
  db.call("TransactWriteItems", R"({"ClientRequestToken": "once", "TransactItems": [{"Delete":
      {"TableName": "points", "Key": {"pk": {"S": "never there"}}}}]})");
  db.call("EnableKinesisStreamingDestination", R"({"TableName": "points",
      "StreamArn": "arn:aws:kinesis:us-east-1:123456789012:stream/changes"})");

  TableDefinition gone;
  gone.region = TestSandbox::kRegion;
  gone.name = "scaled";
  gone.read_scaling[""] = {.minimum = 1, .maximum = 9, .policy_name = "steady", .target = 70};
  db.store().change_catalog({}, [&](Txn& txn) { leave_scaling(txn, gone); });
}

void start_export(TestSandbox& db) {
  db.call("ExportTableToPointInTime", R"({"S3Bucket": "bucket", "S3Prefix": "out",
      "TableArn": "arn:aws:dynamodb:us-east-1:123456789012:table/many"})");
}

void start_table_work(TestSandbox& db) {
  const TableRef many = db.store().catalog().find(TestSandbox::kRegion, "many");
  db.store().commit(many, Cause::User, [](TableDraft& draft) {
    for (std::int64_t i = 0; i < kManyItems; ++i) {
      const Value number = Value::of_string(concat(i));
      draft.put(i % 100 == 0 ? Item{{{"n", number}, {"pk", number}}} : Item{{{"pk", number}}});
    }
  });
  keep_history(db, "many");
  db.drift(2s);
  start_export(db);
  db.call("RestoreTableToPointInTime", R"({"SourceTableName": "many",
      "TargetTableName": "restored", "UseLatestRestorableTime": true})");
  db.drift(2s);
  put(db, "many", R"({"pk": {"S": "late"}})");
  db.call("UpdateTable", R"({"TableName": "many",
      "AttributeDefinitions": [{"AttributeName": "n", "AttributeType": "S"}],
      "GlobalSecondaryIndexUpdates": [{"Create": {"IndexName": "by_n",
          "KeySchema": [{"AttributeName": "n", "KeyType": "HASH"}],
          "Projection": {"ProjectionType": "KEYS_ONLY"}}}]})");
  db.sandbox().run_due_jobs();
}

void start_import(TestSandbox& db, std::string_view table) {
  db.call("ImportTable", concat(R"({"InputFormat": "DYNAMODB_JSON",
      "S3BucketSource": {"S3Bucket": "bucket", "S3KeyPrefix": "in"},
      "TableCreationParameters": {"TableName": ")",
                                table, R"(", "BillingMode": "PAY_PER_REQUEST",
          "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}],
          "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"}]}})"));
}

void cancel_a_bulk_load(TestSandbox& db) {
  const JsonDocument started = db.call("StartBulkPutItems", R"({"TableName": "seeded",
      "InputS3Configuration":
          {"S3Bucket": "bucket", "S3KeyPrefix": "in", "InputFormat": "DYNAMODB_JSON"},
      "OutputS3Configuration":
          {"S3Bucket": "bucket", "S3KeyPrefix": "out", "OutputType": ["ERROR"]}})");
  db.call("CancelBulkOperation",
          concat(R"({"BulkOperationArn": ")",
                 started.root()["BulkOperationDescription"]["BulkOperationArn"].text(), R"("})"));
}

}  // namespace

SandboxesOptions options(const std::string& folder) {
  std::filesystem::create_directory(folder + "/bucket");
  std::ofstream{folder + "/bucket/in.json"} << R"({"Item": {"pk": {"S": "imported"}}})";
  // Table files would otherwise name the machine that wrote them.
  const auto anonymous = [](rocksdb::Options& options) { options.db_host_id.clear(); };
  return {.database = {.path = folder, .adjust = anonymous}, .s3_dir = folder};
}

void write(TestSandbox& db) {
  // A restore leaves a record of its own.
  for (const SandboxStep& step : {save_snapshot("saved"), restore_snapshot("saved")}) {
    while (!step(db.sandbox())) {
    }
  }
  write_orders(db);
  write_other_tables(db);
  write_receipt_and_neighbours(db);
  const JsonDocument user{R"({"context": {"aws:SourceIp": "10.0.0.1"}, "policies":
      [{"Statement": {"Effect": "Allow", "Action": "dynamodb:Query", "Resource": "*"}}]})"};
  access::store_user(db.store(), access::read_user("app", user.root()));
  start_import(db, "imported");
  db.create_table("many");
  db.advance(2s);
  db.run_jobs();
  for (const SandboxStep step = save_snapshot("saved"); !step(db.sandbox());) {
  }

  start_table_work(db);
  // No job runs from here on.
  start_import(db, "importing");
  cancel_a_bulk_load(db);
  db.call("DeleteItem", R"({"TableName": "seeded", "Key": {"pk": {"S": "given"}}})");
  put(db, "global", R"({"pk": {"S": "pending"}})");
  db.call("DeleteItem", R"({"TableName": "global", "Key": {"pk": {"S": "erased"}}})");
  db.call("DeleteItem", R"({"TableName": "global", "Key": {"pk": {"S": "never there"}}})");
}

}  // namespace sandglass::test::format_sample
