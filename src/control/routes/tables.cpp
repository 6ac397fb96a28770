#include "control/routes/tables.h"

#include <algorithm>

#include "api/descriptions/settings_descriptions.h"
#include "api/descriptions/table_description.h"
#include "api/operation_table.h"
#include "api/reply.h"
#include "base/text.h"
#include "control/selection.h"
#include "core/command.h"
#include "core/result.h"
#include "sandbox/sandboxes.h"
#include "sandbox/visit.h"

namespace sandglass::control {
namespace {

// Both routes require `?key=` and `?region=`.
core::Caller caller_of(const Exchange& exchange) {
  return {*exchange.parameter("key"), *exchange.parameter("region")};
}

void write_scalings(JsonWriter& out, std::string_view units, const AutoScalings& scalings) {
  for (const auto& [index, scaling] : scalings) {
    out.begin_object().member("units", units);
    if (!index.empty()) out.member("index", index);
    out.member("minimum", scaling.minimum).member("maximum", scaling.maximum);
    if (!scaling.policy_name.empty()) out.member("target", scaling.target);
    out.member("scales_out", !scaling.policy_name.empty() && !scaling.scale_out_suspended);
    out.member("scales_in", !scaling.policy_name.empty() && !scaling.scale_in_suspended &&
                                !scaling.disable_scale_in.value_or(false));
    out.end_object();
  }
}

void write_table(JsonWriter& out, const core::Scope& scope, const Table& table) {
  // The revision is read first, so that a change meanwhile shows in the next one.
  const std::string revision = concat(table.id(), '.', table.revision());
  const DefinitionRef definition = table.definition();
  const Time now = scope.now();
  out.begin_object().member("name", definition->name).member("revision", revision);
  api::write_table_description(scope, table, out.key("description"));
  if (api::has_ttl_description(*definition, now)) {
    api::write_ttl_description(*definition, now, out.key("ttl"));
  }
  api::write_recovery_description(scope.store(), *definition, now, out.key("recovery"));
  api::write_kinesis_destinations(*definition, now, out.key("kinesis"));
  out.begin_array("auto_scaling");
  write_scalings(out, "read", definition->read_scaling);
  write_scalings(out, "write", definition->write_scaling);
  out.end_array().end_object();
}

api::Reply read_items(const Exchange& exchange, const api::Operation& operation) {
  const JsonView request = exchange.body();
  try {
    core::Command command{operation};
    operation.decode(request, command);
    // A visit would give the seed to a key or region that is not in use.
    const std::vector<SelectedTable> tables = select_tables(exchange, std::nullopt);
    if (tables.empty()) throw resource_not_found();
    Visit visit{exchange.sandboxes(), tables.front().sandbox, caller_of(exchange),
                Visit::Origin::Sandglass};
    const core::Result result = visit.run(command);
    return api::reply_to({request, command, result}, *operation.encode);
  } catch (const ApiError& error) {
    return api::error_reply(error);
  }
}

}  // namespace

void get_tables(Exchange& exchange) {
  std::vector<SelectedTable> tables = select_tables(exchange, std::nullopt);
  std::ranges::sort(tables, {}, [](const SelectedTable& t) { return t.table->definition()->name; });
  const Sandboxes& registry = exchange.sandboxes();
  exchange.answer([&](JsonWriter& out) {
    out.member("seed", registry.seed() != nullptr).begin_array("tables");
    for (const auto& [sandbox, table] : tables) {
      const Gate::Inside inside = sandbox->gate().enter();
      const core::Scope scope{*sandbox, registry.options().arns, caller_of(exchange),
                              registry.only_region()};
      write_table(out, scope, *table);
    }
    out.end_array();
  });
}

void peek_at_items(Exchange& exchange) {
  const std::string& operation = exchange.argument();
  if (operation != "GetItem" && operation != "Query" && operation != "Scan") {
    throw ControlError{concat('"', operation, "\" is not GetItem, Query or Scan"), 404};
  }
  api::Reply reply = read_items(exchange, *api::find_operation(operation));
  exchange.answer(Response{.status = reply.status, .body = std::move(reply.body)});
}

}  // namespace sandglass::control
