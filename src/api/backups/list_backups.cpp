#include "api/backups/backup_description.h"
#include "api/backups/lookup.h"
#include "api/backups/operations.h"
#include "api/request/common_shapes.h"

namespace sandglass::api {
namespace {

constexpr std::int64_t kMaxBackups = 100;

// The query views the request's text.
backup::BackupQuery query_in(JsonView request) {
  std::optional<std::string_view> table;
  if (const JsonView reference = request["TableName"]) {
    const std::optional<Arn> arn = Arn::parse(reference.text());
    table = arn ? arn->table : reference.text();
  }
  const std::string_view type = request["BackupType"] ? request["BackupType"].text() : "USER";
  const auto bound = [&](std::string_view member, Time if_absent) {
    return request[member] ? time_from_epoch_seconds(request[member].real()) : if_absent;
  };
  return {.table = table,
          .user_backups = type == "ALL" || type == "USER",
          .system_backups = type == "ALL" || type == "SYSTEM",
          .created_from = bound("TimeRangeLowerBound", Time{}),
          .created_before = bound("TimeRangeUpperBound", Time::max())};
}

}  // namespace

void list_backups(Context& context, JsonView request, JsonWriter& out) {
  using namespace shape;
  static const Shape kRequest = structure({
      {"TableName", table_reference()},
      {"Limit", number().within(1, kMaxBackups)},
      {"TimeRangeLowerBound", number()},
      {"TimeRangeUpperBound", number()},
      {"ExclusiveStartBackupArn", resource_arn()},
      {"BackupType", one_of({"USER", "SYSTEM", "AWS_BACKUP", "ALL"})},
  });
  check_request(kRequest, request);
  const JsonView start_arn = request["ExclusiveStartBackupArn"];
  const Arn start = start_arn ? parse_backup_arn(start_arn.text()) : Arn{};

  context.admit(request["TableName"].text());
  const auto limit = static_cast<std::size_t>(request["Limit"].integer(kMaxBackups));
  backup::BackupQuery query = query_in(request);
  query.region = context.stored_region();
  query.after_table = start.table;
  query.after_id = start.name;
  query.limit = limit + 1;
  std::vector<backup::Backup> page = backup::list_backups(context.store(), query);
  const bool more = page.size() > limit;
  if (more) page.pop_back();

  out.begin_array("BackupSummaries");
  for (const backup::Backup& each : page) {
    write_source_identity(context, each.source, out.begin_object());
    write_backup_details(context, each, backup_status(context, each), out);
    out.end_object();
  }
  out.end_array();
  if (more) out.member("LastEvaluatedBackupArn", backup_arn(context, page.back()));
}

}  // namespace sandglass::api
