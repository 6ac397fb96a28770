#include "storage/table.h"

namespace sandglass {

Table::Table(TableDefinition definition, TableProgress progress)
    : id_{definition.id},
      definition_{std::make_shared<const TableDefinition>(std::move(definition))},
      progress_{std::move(progress)} {
  forget_expiry_due();
}

DefinitionRef Table::definition() const {
  const Lock lock{state_mutex_};
  return definition_;
}

DefinitionRef Table::definition_after_writes() {
  if (!being_altered_) return definition();
  const Lock lock{commit_mutex_};
  return definition();
}

TableProgress Table::progress() const {
  const Lock lock{state_mutex_};
  return progress_;
}

VectorIndexes Table::vectors() const {
  const Lock lock{state_mutex_};
  return vectors_;
}

std::optional<Time> Table::expiry_due() const {
  const Lock lock{state_mutex_};
  return expiry_due_;
}

void Table::forget_expiry_due() {
  const Lock between_commits{commit_mutex_};
  const Lock lock{state_mutex_};
  expiry_due_ = definition_->sweeps_items() ? std::optional{Time{}} : std::nullopt;
}

}  // namespace sandglass
