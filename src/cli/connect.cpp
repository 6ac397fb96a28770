#include "cli/connect.h"

#include <iostream>

#include "base/text.h"
#include "cli/control_client.h"

namespace sandglass::cli {

DynamoDbClient connect(const Arguments& arguments) {
  ControlClient control{arguments};
  ControlCall listing{"GET", {"sandboxes"}};
  if (const std::optional<std::string>& key = control.key()) listing.query.emplace("key", *key);
  const JsonDocument answer = control.call_unscoped(std::move(listing));
  const JsonView sandboxes = answer.root()["sandboxes"];
  if (!control.key() && sandboxes.size() != 1) {
    throw UsageError{"name the sandbox with --key, or with AWS_ACCESS_KEY_ID"};
  }
  const JsonView sandbox = sandboxes.size() == 1 ? *sandboxes.begin() : JsonView{};
  const JsonView regions = sandbox["regions"];
  const std::string_view usual = regions.size() == 1 ? (*regions.begin()).text() : "";
  return {control.server(), control.key().value_or(std::string{sandbox["key"].text()}),
          find_region(arguments).value_or(usual.empty() || usual == "shared" ? "us-east-1"
                                                                             : std::string{usual})};
}

void mention_other_tables(const Arguments& arguments) {
  const std::string others = ControlClient{arguments}.tables_in_use();
  if (!others.empty()) std::cerr << "sandglass: note: " << others << '\n';
}

std::runtime_error missing_table(const Arguments& arguments, const DynamoDbClient& server,
                                 std::string_view table) {
  const std::string others = ControlClient{arguments}.tables_in_use();
  return std::runtime_error{concat("there is no table \"", table, "\" at ", server.describe(),
                                   others.empty() ? "" : "; ", others)};
}

}  // namespace sandglass::cli
