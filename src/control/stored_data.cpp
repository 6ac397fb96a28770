#include "control/stored_data.h"

#include <algorithm>

#include "backup/backups.h"
#include "base/log.h"
#include "base/text.h"
#include "sandbox/sandboxes.h"

namespace sandglass::control {
namespace {

bool is_on_disk(const Sandboxes& registry) { return registry.options().database.path.has_value(); }

bool has_data(const SandboxRef& sandbox) {
  const Store& store = sandbox->store();
  return !store.catalog().listed().empty() || !backup::list_backups(store, {}).empty();
}

}  // namespace

void require_confirmation(const Exchange& exchange, const std::vector<SandboxRef>& sandboxes) {
  if (exchange.parameter("all") == "true") {
    if (exchange.parameter("key")) throw ControlError{"give ?all=true or ?key=, not both"};
    return;
  }
  const Sandboxes& registry = exchange.sandboxes();
  if (!is_on_disk(registry)) return;
  const auto count = std::ranges::count_if(sandboxes, has_data);
  if (count > 0 && registry.options().sharing != Sharing::Nothing) {
    throw ControlError{
        "every access key shares this sandbox, so this would destroy everyone's stored tables: "
        "confirm with ?all=true (--all) in place of the key",
        409};
  }
  if (count > 1) {
    throw ControlError{concat("this would destroy the stored tables of ", count,
                              " sandboxes: pick one with ?key= (--key), or confirm with ?all=true "
                              "(--all)"),
                       409};
  }
}

void log_change(const Sandboxes& registry, const Sandbox& sandbox, std::string_view change) {
  if (is_on_disk(registry)) log::info(concat("sandbox \"", sandbox.key(), "\" ", change));
}

void log_clock_move(const Sandboxes& registry, const Sandbox& sandbox, Time before) {
  log_change(registry, sandbox,
             concat("had its clock moved from ", format_timestamp(before), "Z to ",
                    format_timestamp(sandbox.clock().now()), 'Z'));
}

}  // namespace sandglass::control
