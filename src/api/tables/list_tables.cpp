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
  const auto limit = static_cast<std::size_t>(request["Limit"].integer(kMaxNames));
  std::vector<TableRef> page = context.store().catalog().listed(
      context.stored_region(), request["ExclusiveStartTableName"].text(), limit + 1);
  const bool more = page.size() > limit;
  if (more) page.pop_back();

  out.begin_array("TableNames");
  for (const TableRef& table : page) out.value(table->definition()->name);
  out.end_array();
  if (more) out.member("LastEvaluatedTableName", page.back()->definition()->name);
}

}  // namespace sandglass::api
