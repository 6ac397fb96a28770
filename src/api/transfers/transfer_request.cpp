#include "api/transfers/transfer_request.h"

#include <algorithm>

#include "api/definitions/table_status.h"
#include "api/request/common_shapes.h"
#include "api/request/fingerprint.h"
#include "backup/transfers/bulk_load.h"
#include "base/text.h"
#include "sandbox/sandboxes.h"

namespace sandglass::api {
namespace {

using backup::TransferKind;

constexpr Duration kTokenLifetime = std::chrono::hours{8};

bool is_bucket_name(std::string_view text) {
  const auto is_edge = [](char c) { return c != '.' && c != '-' && c != '_'; };
  return text.size() >= 2 && shape::has_name_characters(text) && is_edge(text.front()) &&
         is_edge(text.back());
}

bool is_account(std::string_view text) {
  return text.size() == 12 && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_token(std::string_view text) {
  return !text.empty() && text.find('$') == std::string_view::npos;
}

ApiError conflict(TransferKind kind) {
  constexpr std::string_view kReason = "Duplicate request detected with conflicting parameters";
  if (kind == TransferKind::Export) {
    return {ErrorCode::ExportConflict, concat("Export conflict: ", kReason)};
  }
  if (kind == TransferKind::Import) {
    return {ErrorCode::ImportConflict, concat("Import conflict: ", kReason)};
  }
  return {ErrorCode::IdempotentParameterMismatch, std::string{kReason}};
}

std::string arn_of(const Context& context, const backup::Transfer& transfer) {
  if (transfer.kind != TransferKind::BulkLoad) {
    const bool is_export = transfer.kind == TransferKind::Export;
    return context.arn(transfer.table_name, is_export ? "export" : "import", transfer.id);
  }
  const std::string of_table = context.arn(transfer.table_name);
  return concat(of_table.substr(0, of_table.rfind(':')), ":bulk-operation/", transfer.id);
}

}  // namespace

Shape shape::client_token() { return string().matching({R"(^[^\$]+$)", is_token}); }

Shape shape::s3_bucket() {
  return string().within(0, 255).matching(
      {R"(^[a-z0-9A-Z]+[\.\-\w]*[a-z0-9A-Z]+$)", is_bucket_name});
}

Shape shape::s3_bucket_owner() { return string().matching({"[0-9]{12}", is_account}); }
Shape shape::s3_prefix() { return string().within(0, 1024); }
Shape shape::s3_sse_algorithm() { return one_of({"AES256", "KMS"}); }
Shape shape::s3_sse_key() { return string().within(1, 2048); }
Shape shape::input_compression() { return one_of({"GZIP", "ZSTD", "NONE"}); }

void require_s3_dir(const Context& context, std::string_view operation) {
  if (!context.sandboxes().options().s3_dir.empty()) return;
  throw validation_error(concat(operation,
                                " needs a folder that stands for S3: start Sandglass with --s3-dir "
                                "DIR, and make a folder in DIR for each bucket"));
}

backup::Location read_location(JsonView json) {
  const JsonView prefix = json[json["S3Prefix"] ? "S3Prefix" : "S3KeyPrefix"];
  if (!backup::is_usable_prefix(prefix.text())) {
    throw validation_error(concat(prefix.key(),
                                  " names a path within the bucket's folder, so no part of it may "
                                  "be empty, \".\" or \"..\": ",
                                  prefix.text()));
  }
  return {std::string{json["S3Bucket"].text()}, std::string{prefix.text()}};
}

backup::Compression read_compression(JsonView json) {
  using backup::Compression;
  for (const Compression each : {Compression::Gzip, Compression::Zstd}) {
    if (json["InputCompressionType"].text() == backup::compression_name(each)) return each;
  }
  return Compression::None;
}

void check_s3_encryption(JsonView json) {
  if ((json["S3SseAlgorithm"].text() == "KMS") == static_cast<bool>(json["S3SseKmsKeyId"])) return;
  throw validation_error(
      "Invalid Request: S3SseKmsKeyId must be specified if, and only if, S3SseAlgorithm is KMS");
}

void require_no_bulk_load(const Store& store, const TableDefinition& table) {
  if (backup::has_running_bulk_load(store, table.id)) {
    throw still_in_use("A bulk operation is in progress on table " + table.name);
  }
}

std::optional<backup::Transfer> find_retried(const Context& context, TransferKind kind,
                                             JsonView request) {
  const std::string_view token = request["ClientToken"].text();
  std::vector<backup::Transfer> namesakes;
  if (!token.empty()) {
    namesakes = backup::list_transfers(context.store(), kind, context.stored_region(), token);
  }
  for (backup::Transfer& earlier : namesakes) {
    if (earlier.started_at + kTokenLifetime <= context.now()) continue;
    if (fingerprint_of(JsonDocument{earlier.request}.root()) != fingerprint_of(request)) {
      throw conflict(kind);
    }
    return std::move(earlier);
  }
  const auto running = std::ranges::count_if(
      backup::running_transfers(context.store()), [&](const backup::Transfer& each) {
        return each.kind == kind && each.region == context.stored_region();
      });
  const std::ptrdiff_t most = kind == TransferKind::Export ? 300 : 50;
  if (running < most) return std::nullopt;
  throw ApiError{ErrorCode::LimitExceeded,
                 concat("Subscriber limit exceeded: Only ", most,
                        " operations of this kind can be done simultaneously")};
}

backup::Transfer draft_transfer(const Context& context, Txn& txn, TransferKind kind,
                                const TableDraft& table, JsonView request) {
  backup::Transfer transfer = backup::new_transfer(context.store(), txn, kind, table);
  transfer.arn = arn_of(context, transfer);
  transfer.request = JsonWriter{}.value(request).take();
  transfer.token = request["ClientToken"].text();
  return transfer;
}

}  // namespace sandglass::api
