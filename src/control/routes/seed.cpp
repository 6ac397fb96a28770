#include "control/routes/seed.h"

#include "control/seed/give_seed.h"
#include "control/selection.h"
#include "sandbox/sandboxes.h"

namespace sandglass::control {

void apply_seed(Exchange& exchange) {
  const std::optional<std::string_view> region = exchange.parameter("region");
  if (region && !exchange.key()) throw ControlError{"?region= (--region) needs ?key= (--key)"};
  std::vector<SandboxRef> seeded;
  if (exchange.sandboxes().seed() != nullptr) {
    give_seed(exchange, region);
    seeded = claim_sandboxes(exchange);
  }
  exchange.answer([&](JsonWriter& out) { write_sandbox_keys(out, seeded); });
}

}  // namespace sandglass::control
