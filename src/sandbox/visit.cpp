#include "sandbox/visit.h"

#include <algorithm>

#include "access/guard.h"
#include "capacity/meter.h"
#include "core/bind/bind.h"
#include "core/execute/execute.h"
#include "lifecycle/seed.h"
#include "sandbox/sandboxes.h"
#include "streams/triggers/trigger_job.h"

namespace sandglass {

Visit::Visit(Sandboxes& sandboxes, SandboxRef sandbox, core::Caller caller, Origin origin)
    : Scope{*sandbox, sandboxes.options().arns, caller, sandboxes.only_region()},
      sandboxes_{sandboxes},
      sandbox_{std::move(sandbox)},
      origin_{origin},
      inside_{sandbox_->gate().enter()} {
  if (origin == Origin::Client) {
    principal_ = sandbox_->guard().identify(store(), sandboxes.options().roles, caller.access_key);
  }
  sandbox_->set_in_use(true);
  if (const Seed* seed = sandboxes.seed()) seed->apply(store(), stored_region());
  if (const streams::Delivery* delivery = sandboxes.options().delivery) {
    sandbox_->triggers().deploy(*delivery, region(), stored_region());
  }
}

core::Result Visit::run(core::Command& command) {
  verdict_ = {};
  if (std::optional<core::Failure> failure = core::bind(*this, command)) {
    // A request for a missing table is well formed: AWS can refuse it before it looks.
    admit(command, failure->error.code() == ErrorCode::ResourceNotFound);
    if (!verdict_.refusal) return {.failure = std::move(failure)};
    return execute(command, false);
  }
  const auto is_invalid = [](const core::Entry& entry) { return entry.error.has_value(); };
  const bool is_valid = command.operation.form != core::Form::Transaction ||
                        std::ranges::none_of(command.entries, is_invalid);
  admit(command, is_valid);
  return execute(command, is_valid);
}

// Capacity has the last word in admission, and then sees what the command cost.
core::Result Visit::execute(core::Command& command, bool is_valid) {
  if (origin_ == Origin::Sandglass) return core::execute(*this, command, verdict_);
  return sandbox_->meter().execute(*this, command, verdict_, is_valid);
}

// The rules that cut across operations, in the order in which they apply.
void Visit::admit(const core::Command& command, bool is_valid) {
  if (origin_ == Origin::Sandglass) return;
  sandbox_->guard().admit(*this, principal_.get(), command, verdict_);
  if (is_valid) sandbox_->faults().admit(*this, command, verdict_);
}

}  // namespace sandglass
