#include "api/request/common_shapes.h"
#include "api/streams/operations.h"
#include "api/streams/stream_lookup.h"

namespace sandglass::api {

void list_streams(Context& context, JsonView request, JsonWriter& out) {
  using namespace shape;
  constexpr std::int64_t kMaxStreams = 100;
  static const Shape kRequest = structure({
      {"TableName", resource_name()},
      {"Limit", number().within(1, kMaxStreams)},
      {"ExclusiveStartStreamArn", stream_arn()},
  });
  check_request(kRequest, request);
  const JsonView start_arn = request["ExclusiveStartStreamArn"];
  const std::optional<Arn> start = Arn::parse(start_arn.text());
  if (start_arn && (!start || start->kind != "stream")) throw validation_error("Invalid StreamArn");

  context.admit(request["TableName"].text());
  const auto limit = static_cast<std::size_t>(request["Limit"].integer(kMaxStreams));
  std::optional<StreamName> after;
  if (start) after = {.label = start->name, .table = start->table};
  std::vector<streams::Stream> page = streams::list_streams(
      context.store(), context.stored_region(), request["TableName"].text(), after, limit + 1);
  const bool more = page.size() > limit;
  if (more) page.pop_back();

  std::string last;
  out.begin_array("Streams");
  for (const streams::Stream& stream : page) {
    const std::string_view label = stream.definition.label;
    const std::string_view table = stream.table_definition->name;
    last = context.arn(table, "stream", label);
    out.begin_object().member("StreamArn", last).member("TableName", table);
    out.member("StreamLabel", label).end_object();
  }
  out.end_array();
  if (more) out.member("LastEvaluatedStreamArn", last);
}

}  // namespace sandglass::api
