#include "core/bind/targets.h"

namespace sandglass::core {

std::optional<Failure> find_table(const Scope& scope, Target& target) {
  TableRef table = scope.find_table(target.reference);
  if (!table) {
    return Failure{.error = resource_not_found(),
                   .missing_table = std::string{scope.table_name_in(target.reference)}};
  }
  DefinitionRef definition = table->definition();
  const Transition& transition = definition->transition;
  const Status status =
      transition.status == Status::Active ? Status::Active : transition.at(scope.now());
  if (status == Status::Creating || status == Status::Deleting)
    return Failure{resource_not_found()};
  target.table = std::move(table);
  target.definition = std::move(definition);
  return std::nullopt;
}

std::optional<Failure> find_tables(const Scope& scope, std::span<Entry> entries) {
  const Target* previous = nullptr;
  for (Entry& entry : entries) {
    if (previous != nullptr && previous->reference == entry.target.reference) {
      entry.target = *previous;
    } else if (auto failure = find_table(scope, entry.target)) {
      return failure;
    }
    previous = &entry.target;
  }
  return std::nullopt;
}

}  // namespace sandglass::core
