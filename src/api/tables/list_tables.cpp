#include <algorithm>
#include <span>

#include "api/request/common_shapes.h"
#include "api/request/context.h"
#include "api/tables/operations.h"

namespace sandglass::api {

void list_tables(Context& context, JsonView request, JsonWriter& out) {
  using namespace shape;
  constexpr std::int64_t kMaxNames = 100;
  static const Shape kRequest = structure({
      {"Limit", number().within(1, kMaxNames)},
      {"ExclusiveStartTableName", resource_name()},
  });
  check_request(kRequest, request);

  context.admit();
  std::int64_t room = request["Limit"].integer(kMaxNames);
  std::string last{request["ExclusiveStartTableName"].text()};
  bool more = false;
  out.begin_array("TableNames");
  const std::vector<TableRef> tables = context.store().catalog().listed(context.stored_region());
  const auto first = std::ranges::partition_point(
      tables, [&](const TableRef& table) { return table->definition()->name <= last; });
  for (const TableRef& table : std::span{first, tables.end()}) {
    more = room-- == 0;
    if (more) break;
    last = table->definition()->name;
    out.value(last);
  }
  out.end_array();
  if (more) out.member("LastEvaluatedTableName", last);
}

}  // namespace sandglass::api
