#include "model/carry_over.h"

// A kept part loses its history, because the clock of the new table may be earlier than the old
// one's. Only the parts that have a history need a function here.
namespace sandglass {
namespace {

void forget_history(Capacity& capacity, Occasion occasion) {
  // AWS restores a table without its warm throughput.
  const Throughput warm = occasion == Occasion::Restore ? Throughput{} : capacity.warm;
  capacity = {capacity.provisioned, capacity.on_demand_limit, warm};
}

void forget_history(Insights& insights) { insights = {insights.enabled, insights.mode}; }

void forget_history(auto& /*part*/, Occasion /*occasion*/, Time /*now*/) {}

void forget_history(TableIdentity& identity, Occasion /*occasion*/, Time now) {
  identity.created_at = now;
  identity.transition = {};
  identity.restored_from.reset();
  identity.seeded_at.reset();
}

void forget_history(TableSchema& schema, Occasion occasion, Time /*now*/) {
  std::erase_if(schema.indexes, [](const IndexDefinition& index) {
    return index.transition.status == Status::Deleting;
  });
  for (IndexDefinition& index : schema.indexes) {
    forget_history(index.capacity, occasion);
    index.transition = {};
    index.backfills_from.reset();
    // An index's Contributor Insights go where the table's do.
    forget_history(index.insights);
    if (!RegionalSettings::kKeptBy.includes(occasion)) index.insights = {};
  }
}

void forget_history(TableBilling& billing, Occasion occasion, Time now) {
  forget_history(billing.capacity, occasion);
  // A reset keeps the date of a switch to on demand that has since been undone.
  const bool was_on_demand = occasion == Occasion::Reset && billing.on_demand_since;
  billing.on_demand_since = billing.on_demand || was_on_demand ? std::optional{now} : std::nullopt;
}

void forget_history(SharedSettings& settings, Occasion occasion, Time /*now*/) {
  settings.table_class_changed_at.reset();
  for (AutoScalings* scalings : {&settings.read_scaling, &settings.write_scaling}) {
    for (auto& entry : *scalings) {
      AutoScaling& scaling = entry.second;
      scaling.registered_at = scaling.policy_put_at = std::nullopt;
      // A target's tags go where the table's do.
      if (!RegionalSettings::kKeptBy.includes(occasion)) scaling.tags.clear();
    }
  }
  // Replicas share the wait between changes of TTL.
  if (occasion != Occasion::Replica) settings.ttl = {settings.ttl.enabled, settings.ttl.attribute};
}

void forget_history(RegionalSettings& settings, Occasion /*occasion*/, Time /*now*/) {
  forget_history(settings.insights);
}

}  // namespace

TableDefinition carry_over(const TableDefinition& source, Occasion occasion, Time now) {
  TableDefinition made = source;
  for_each_part(made, [&]<class Part>(Part& part) {
    if (Part::kKeptBy.includes(occasion)) {
      forget_history(part, occasion, now);
    } else {
      part = {};
    }
  });
  return made;
}

}  // namespace sandglass
