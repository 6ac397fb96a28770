#pragma once

#include <stdexcept>
#include <string_view>

#include "cli/command.h"
#include "cli/dynamodb_client.h"

namespace sandglass::cli {

// A client of the server, the sandbox and the region that the shared flags name. With no key given,
// the only sandbox in use is meant, and likewise its only region.
DynamoDbClient connect(const Arguments& arguments);

// Says on standard error where there are tables, if anywhere, for a command that found none.
void mention_other_tables(const Arguments& arguments);
// The error for a table that `server` lacks. It says where that was sought, and where tables are.
std::runtime_error missing_table(const Arguments& arguments, const DynamoDbClient& server,
                                 std::string_view table);

}  // namespace sandglass::cli
