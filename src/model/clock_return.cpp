#include "model/clock_return.h"

namespace sandglass {

void ClockReturn::apply(TableDefinition& table) const {
  const auto apply_to_table_or_index = [&](auto& owner) {
    due(owner.transition.until);
    happened(owner.capacity.last_increase);
    happened(owner.capacity.last_decrease);
    happened(owner.insights.changed_at);
    due(owner.insights.settles_at);
  };
  apply_to_table_or_index(table);
  for (IndexDefinition& index : table.indexes) {
    apply_to_table_or_index(index);
    due(index.backfills_from);
  }
  for (StreamDefinition& stream : table.streams) {
    happened(stream.created_at);
    happened(stream.closed_at);
    due(stream.settles_at);
  }
  for (KinesisDestination& destination : table.kinesis) due(destination.settles_at);
  for (AutoScalings* scalings : {&table.read_scaling, &table.write_scaling}) {
    for (auto& entry : *scalings) {
      happened(entry.second.registered_at);
      happened(entry.second.policy_put_at);
    }
  }
  happened(table.created_at);
  happened(table.seeded_at);
  happened(table.on_demand_since);
  due(table.table_class_changed_at);
  happened(table.ttl.changed_at);
  due(table.ttl.settles_at);
  if (table.recovery) happened(table.recovery->since);
  if (table.restored_from) happened(table.restored_from->time);
  if (table.replica) happened(table.replica->joined_at);
}

}  // namespace sandglass
