#include "api/backups/backup_description.h"

#include "api/backups/lookup.h"
#include "api/descriptions/table_description.h"
#include "api/request/copy_members.h"
#include "ttl/ttl_settings.h"

namespace sandglass::api {
namespace {

void copy_capacity(JsonView described, JsonWriter& out) {
  if (const JsonView throughput = described["ProvisionedThroughput"]) {
    out.begin_object("ProvisionedThroughput");
    copy_members(throughput, {"ReadCapacityUnits", "WriteCapacityUnits"}, out);
    out.end_object();
  }
  copy_members(described, {"OnDemandThroughput"}, out);
}

void write_source_details(const Context& context, const backup::Backup& backup, JsonView described,
                          JsonWriter& out) {
  write_source_identity(context, backup.source, out.begin_object("SourceTableDetails"));
  out.member("TableSizeBytes", backup.totals.bytes).member("ItemCount", backup.totals.items);
  out.member("TableCreationDateTime", backup.source.created_at);
  out.member("BillingMode", backup.source.on_demand ? "PAY_PER_REQUEST" : "PROVISIONED");
  copy_members(described, {"KeySchema"}, out);
  copy_capacity(described, out);
  out.end_object();
}

void write_source_features(const backup::Backup& backup, JsonView described, JsonWriter& out) {
  out.begin_object("SourceTableFeatureDetails");
  for (const char* list : {"LocalSecondaryIndexes", "GlobalSecondaryIndexes", "VectorIndexes"}) {
    if (!described[list]) continue;
    out.begin_array(list);
    for (const JsonView index : described[list]) {
      copy_members(index,
                   {"IndexName", "KeySchema", "Projection", "VectorAttribute", "SearchSchema",
                    "Dimensions", "DistanceFunction"},
                   out.begin_object());
      copy_capacity(index, out);
      out.end_object();
    }
    out.end_array();
  }
  if (const JsonView stream = described["StreamSpecification"]) {
    out.member("StreamDescription", stream);
  }
  if (const TtlDefinition& ttl = backup.source.ttl; ttl.enabled) {
    out.begin_object("TimeToLiveDescription").member("AttributeName", ttl.attribute);
    out.member("TimeToLiveStatus", ttl::ttl_status(ttl, backup.created_at)).end_object();
  }
  copy_members(described, {"SSEDescription"}, out);
  out.end_object();
}

}  // namespace

std::string backup_arn(const Context& context, const backup::Backup& backup) {
  return context.arn(backup.source.name, "backup", backup.id);
}

std::string_view backup_status(const Context& context, const backup::Backup& backup) {
  return backup::is_being_created(context.store(), backup) ? "CREATING" : "AVAILABLE";
}

void write_backup_details(const Context& context, const backup::Backup& backup,
                          std::string_view status, JsonWriter& out) {
  out.member("BackupArn", backup_arn(context, backup)).member("BackupName", backup.name);
  out.member("BackupSizeBytes", backup.totals.bytes).member("BackupStatus", status);
  out.member("BackupType", backup.expires_at ? "SYSTEM" : "USER");
  out.member("BackupCreationDateTime", backup.created_at);
  if (backup.expires_at) out.member("BackupExpiryDateTime", *backup.expires_at);
}

void write_source_identity(const Context& context, const TableDefinition& source, JsonWriter& out) {
  out.member("TableName", source.name).member("TableId", source.uuid);
  out.member("TableArn", context.arn(source.name));
}

void write_backup_description(const Context& context, const backup::Backup& backup,
                              std::string_view status, JsonWriter& out) {
  // What a backup says of its source is a selection from the table's description.
  JsonWriter description;
  write_table_description(context, backup.source, {}, description, Status::Active);
  const JsonDocument described{description.take()};

  out.begin_object("BackupDescription");
  write_backup_details(context, backup, status, out.begin_object("BackupDetails"));
  out.end_object();
  write_source_details(context, backup, described.root(), out);
  write_source_features(backup, described.root(), out);
  out.end_object();
}

}  // namespace sandglass::api
