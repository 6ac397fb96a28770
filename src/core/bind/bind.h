#pragma once

#include <optional>

#include "core/command.h"
#include "core/failure.h"
#include "core/scope.h"

namespace sandglass::core {

// Finds each entry's table and index, and makes the checks that need them, in AWS's order. It reads
// no item. Afterwards each entry either has an error of its own or is ready to be executed.
//
// Gives the failure, if a fault fails the whole request. The entries that were bound before it keep
// their targets.
[[nodiscard]] std::optional<Failure> bind(const Scope& scope, Command& command);

}  // namespace sandglass::core
