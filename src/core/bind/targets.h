#pragma once

#include <optional>
#include <span>

#include "core/command.h"
#include "core/failure.h"
#include "core/scope.h"

namespace sandglass::core {

// Gives `target` its table, or else the failure of a table that takes no reads and writes. Programs
// probe for tables in loops, and to throw that would take as long as all the rest of the request.
[[nodiscard]] std::optional<Failure> find_table(const Scope& scope, Target& target);

// The same for each entry, up to the first failure. Neighbours that name one table share one
// look-up.
[[nodiscard]] std::optional<Failure> find_tables(const Scope& scope, std::span<Entry> entries);

}  // namespace sandglass::core
