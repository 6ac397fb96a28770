#include "storage/definition_codec.h"

#include "storage/stored_json.h"

namespace sandglass {

// Members' names are part of the storage format.
SANDGLASS_STORED(KeyAttribute, name, type)
SANDGLASS_STORED(KeySchema, partition, sort)
SANDGLASS_STORED(Transition, status, until, awaits_work)
SANDGLASS_STORED(Throughput, read, write)
SANDGLASS_STORED(Capacity, provisioned, on_demand_limit, warm, last_increase, last_decrease,
                 decreases_that_day)
SANDGLASS_STORED(Insights, enabled, mode, changed_at, settles_at)
SANDGLASS_STORED(ResourcePolicy, document, revision)
SANDGLASS_STORED(VectorDefinition, attribute, dimensions, distance, search_schema)
SANDGLASS_STORED(IndexDefinition, id, name, global, keys, projection, non_key_attributes, capacity,
                 transition, backfills_from, insights, vector)
SANDGLASS_STORED(StreamReturn, sequence, from, to, shift)
SANDGLASS_STORED(StreamDefinition, label, view, created_at, closed_at, settles_at, first_sequence,
                 end_sequence, shard_count, rollover, policy, tags, salt, shards_from, returns)
SANDGLASS_STORED(RecoveryDefinition, since, period_days)
SANDGLASS_STORED(RestoreOrigin, region, table, backup_id, time)
SANDGLASS_STORED(AutoScaling, minimum, maximum, role_arn, policy_name, target, disable_scale_in,
                 scale_in_cooldown, scale_out_cooldown, scale_in_suspended, scale_out_suspended,
                 schedules_suspended, registered_at, policy_put_at, tags)
SANDGLASS_STORED(KinesisDestination, id, stream_arn, precision, state, settles_at, end_sequence,
                 failure)
SANDGLASS_STORED(ReplicaDefinition, strong, regions, witness, source, joined_at)
SANDGLASS_STORED(TtlDefinition, enabled, attribute, changed_at, settles_at)

SANDGLASS_STORED(TableIdentity, id, sandbox, region, name, uuid, role, created_at, transition,
                 restored_from, as_seeded, seeded_at)
SANDGLASS_STORED(TableSchema, keys, indexes, next_index_id)
SANDGLASS_STORED(TableBilling, on_demand, on_demand_since, capacity)
SANDGLASS_STORED(TableEncryption, kms_key_arn)
SANDGLASS_STORED(SharedSettings, ttl, table_class, table_class_changed_at, read_scaling,
                 write_scaling)
SANDGLASS_STORED(RegionalSettings, deletion_protection, tags, policy, insights)
SANDGLASS_STORED(LogReaders, recovery, replica, streams, latest_stream_label, kinesis)

// The members of all parts stand side by side in one object.
void to_json(nlohmann::json& out, const TableDefinition& definition) {
  for_each_part(definition, [&](const auto& part) { to_json(out, part); });
}

void from_json(const nlohmann::json& in, TableDefinition& definition) {
  for_each_part(definition, [&](auto& part) { from_json(in, part); });
  // Format 1 marked a table that was being filled by this time alone.
  Transition& transition = definition.transition;
  if (transition.status == Status::Creating && transition.until == kEndOfTime &&
      !in.at("transition").contains("awaits_work")) {
    transition.awaits_work = true;
  }
}

std::string encode_definition(const TableDefinition& definition) {
  return to_stored_json(definition);
}

TableDefinition decode_definition(std::string_view text) {
  return from_stored_json<TableDefinition>(text);
}

}  // namespace sandglass
