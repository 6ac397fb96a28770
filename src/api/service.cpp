#include "api/service.h"

#include "api/operation_table.h"
#include "api/request/context.h"
#include "api/scaling/operations.h"
#include "base/ensure.h"
#include "base/json_writer.h"
#include "base/log.h"
#include "base/text.h"
#include "core/command.h"
#include "core/result.h"
#include "model/item_json.h"
#include "model/principal_key.h"
#include "sandbox/caller_sandbox.h"
#include "sandbox/sandboxes.h"

namespace sandglass::api {
namespace {

// The error that the client gets. Throwing it again to tell its type would take as long as all the
// rest of a refusal.
ApiError error_for(const std::exception& thrown, const Call& call) {
  if (const auto* error = dynamic_cast<const ApiError*>(&thrown)) return *error;
  if (const auto* conflict = dynamic_cast<const CatalogConflict*>(&thrown)) {
    return core::client_error(*conflict);
  }
  if (dynamic_cast<const JsonError*>(&thrown) != nullptr) return serialization_error(thrown.what());
  if (dynamic_cast<const WritesStopped*>(&thrown) == nullptr) {
    log::error(concat(call.operation, " failed: ", thrown.what()));
  }
  const bool is_of_storage = dynamic_cast<const StorageError*>(&thrown) != nullptr;
  return {ErrorCode::InternalServerError, is_of_storage ? thrown.what() : "Internal server error"};
}

// One call on its way through the steps. What each step has made is kept for the list of requests,
// also when a later one throws.
class Passage {
 public:
  Passage(Sandboxes& sandboxes, const Call& call)
      : sandboxes_{sandboxes}, sandbox_{caller_sandbox(sandboxes, call.access_key)}, call_{call} {}

  Reply run() {
    const Operation* operation = find_operation(call_.operation);
    if (operation == nullptr) throw ApiError{ErrorCode::UnknownOperation, ""};
    const JsonView request = document_.emplace(call_.body).root();
    require_json_kind(request, JsonKind::Object);
    return operation->decode ? run_on_items(*operation, request) : run_handler(*operation, request);
  }

  // The table that a command failed for want of, if any.
  std::string_view missing_table() const {
    return result_.failure ? result_.failure->missing_table : std::string_view{};
  }

  // Leaves the sandbox, and completes the reply and its record.
  void finish(Reply& reply, LoggedRequest& record) {
    if (context_) {
      reply.delay = context_->verdict().delay;
      reply.lost = context_->verdict().loses_answer;
      record.note(context_->verdict());
      record.note_table(context_->resource().value_or(""));
      context_.reset();
    }
    record.note(command_, result_);
    if (document_) record.note_texts(document_->root());
    if (record.tables.empty() && document_)
      record.note_table(document_->root()["TableName"].text());
    record.time = sandbox_->clock().now();
    record.sandbox = sandbox_->key();
    record.region = call_.region;
    if (is_scope_name(call_.operation)) record.operation = call_.operation;
    record.status = reply.status;
  }

 private:
  Context& enter(const Operation& operation) {
    return context_.emplace(sandboxes_, sandbox_, core::Caller{call_.access_key, call_.region},
                            Visit::Origin::Client, operation, call_.endpoint);
  }

  Reply run_on_items(const Operation& operation, JsonView request) {
    command_.operation = operation;
    operation.decode(request, command_);
    command_.capacity_detail = request["ReturnConsumedCapacity"].text();
    result_ = enter(operation).run(command_);
    return reply_to({request, command_, result_}, *operation.encode);
  }

  Reply run_handler(const Operation& operation, JsonView request) {
    JsonWriter out;
    operation.handler(enter(operation), request, out.begin_object());
    ensure(context_->resource().has_value(), "each handler has its call admitted");
    return {.body = out.end_object().take()};
  }

  Sandboxes& sandboxes_;
  const SandboxRef sandbox_;
  const Call& call_;
  std::optional<JsonDocument> document_;
  std::optional<Context> context_;
  core::Command command_;
  core::Result result_;
};

}  // namespace

Reply Service::call(const Call& call) {
  const auto started = std::chrono::steady_clock::now();
  Passage passage{sandboxes_, call};
  LoggedRequest record;
  Reply reply;
  const auto note_missing = [&](std::string_view table) {
    hints_.note(sandboxes_, sandbox_key_of(call.access_key), call.region, table);
    record.note_missing(table);
  };
  try {
    reply = passage.run();
    if (!passage.missing_table().empty()) note_missing(passage.missing_table());
  } catch (const std::exception& thrown) {
    const ApiError error = error_for(thrown, call);
    if (const auto* missing = dynamic_cast<const core::MissingTable*>(&thrown)) {
      note_missing(missing->table());
    }
    record.note(error);
    reply = error_reply(error);
  }
  passage.finish(reply, record);
  if (record.error && log::debug_enabled()) {
    log::debug(concat(call.operation, " refused: ", record.message));
  }
  record.took = reply.delay + duration_cast<Duration>(std::chrono::steady_clock::now() - started);
  requests_.add(std::move(record));
  return reply;
}

Reply Service::call_auto_scaling(const Call& call) {
  try {
    Handler& handler = scaling::find_handler(call.operation);
    const JsonDocument document{call.body};
    require_json_kind(document.root(), JsonKind::Object);
    const core::Caller caller{call.access_key, call.region};
    Context context{sandboxes_, caller_sandbox(sandboxes_, call.access_key), caller,
                    Visit::Origin::Client};
    // Only DynamoDB's actions are evaluated, and what cannot be checked is not allowed.
    if (PrincipalKey::parse(call.access_key)) {
      throw not_supported("a principal's calls of Application Auto Scaling");
    }
    JsonWriter out;
    handler(context, document.root(), out.begin_object());
    return {.body = out.end_object().take()};
  } catch (const std::exception& thrown) {
    const ApiError error = error_for(thrown, call);
    const ErrorType type = error_type(error.code());
    JsonWriter out;
    out.begin_object().member("__type", type.name).member("Message", error.message());
    return {type.http_status, out.end_object().take()};
  }
}

}  // namespace sandglass::api
