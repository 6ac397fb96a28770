#pragma once

#include <optional>

#include "core/command.h"
#include "core/failure.h"
#include "core/scope.h"

namespace sandglass::core {

// Binds a transaction. A key that does not fit its table becomes its entry's error, which cancels
// the transaction. It gives the failure of find_table, and throws any other fault.
[[nodiscard]] std::optional<Failure> bind_transaction(const Scope& scope, Command& command);

}  // namespace sandglass::core
