#include "storage/draft/staging.h"

#include <algorithm>

#include "base/ensure.h"
#include "storage/definition_codec.h"
#include "storage/draft/item_staging.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

bool has_index(const TableDefinition& table, IndexId id) {
  return std::ranges::find(table.indexes, id, &IndexDefinition::id) != table.indexes.end();
}

void stage_trim(DraftState& draft, WriteSet& writes) {
  const TableId id = draft.table->id();
  LogSpan& log = draft.progress.log;
  std::uint64_t kept = log.next;
  for (const auto& [name, hold] : draft.progress.holds) kept = std::min(kept, hold.sequence);
  if (log.first == kept) return;
  if (draft.progress.holds.empty()) {
    writes.drop(keys::changes(id));
  } else {
    writes.trim(keys::change(id, log.first), keys::change(id, kept - 1));
  }
  log.first = kept;
}

void stage_purge(DraftState& draft, WriteSet& writes) {
  TableProgress& progress = draft.progress;
  for (const std::string& space : keys::data_spaces(draft.table->id(), progress.index_ids())) {
    writes.drop(space);
  }
  draft.vectors.clear();
  progress = {.log = progress.log,
              .holds = std::move(progress.holds),
              .purged = true,
              .log_seeded_at = progress.log_seeded_at,
              .returned_at = progress.returned_at,
              .log_returns = std::move(progress.log_returns)};
}

void stage_definition(DraftState& draft, WriteSet& writes) {
  const TableDefinition& after = draft.definition();
  ensure(draft.committed->role != TableRole::Dropped || after.role == TableRole::Dropped,
         "a dropped table stays dropped");
  if (draft.committed->replicates() && !after.replicates()) {
    writes.drop(keys::tombstones(after.id));
  }
  // A replica that takes over the sweeping has entries that nothing has looked at yet.
  const bool is_replica = draft.committed->replica || after.replica;
  if (is_replica && after.sweeps_items() && !draft.committed->sweeps_items()) {
    draft.expiry_due = Time{};
  }
  if (after.role == TableRole::Dropped) return;
  const auto start_backfill = [&] {
    draft.backfill_wanted |= draft.progress.totals.items > 0;
    return draft.progress.totals.items > 0 ? std::optional<std::string>{""} : std::nullopt;
  };

  std::erase_if(draft.progress.indexes, [&](const auto& index) {
    if (has_index(after, index.first)) return false;
    writes.drop(keys::index_entries(after.id, index.first));
    draft.vectors.erase(index.first);
    return true;
  });
  for (const IndexDefinition& index : after.indexes) {
    if (!draft.progress.indexes.contains(index.id))
      draft.progress.indexes[index.id].backfill = start_backfill();
  }

  if (draft.committed->expires_items() != after.expires_items() ||
      draft.committed->ttl.attribute != after.ttl.attribute) {
    if (draft.committed->expires_items()) writes.drop(keys::expiry_entries(after.id));
    draft.progress.expiry_backfill = after.expires_items() ? start_backfill() : std::nullopt;
  }
}

}  // namespace

void stage(DraftState& draft, WriteSet& writes) {
  const TableId id = draft.table->id();
  const bool dropped = draft.definition().role == TableRole::Dropped;
  ensure(!dropped || draft.write_order.empty(), "a commit does not write to a table that it drops");

  const bool written_by_user = !draft.write_order.empty() && draft.terms.cause != Cause::Ttl;
  if (draft.committed->as_seeded && !draft.is_new && !draft.left_as_seeded &&
      (draft.altered || written_by_user)) {
    draft.alter().as_seeded = false;
  }
  if (draft.altered) stage_definition(draft, writes);
  ItemStaging items{draft, writes};
  // This comes before the item writes, since it reads the items as they were. Shared items
  // cannot be read until the commit is written.
  if (draft.backfill_wanted && !dropped && draft.shares.empty()) items.stage_backfill();
  for (const std::string& key : draft.stale_keys) writes.erase(key);
  items.stage_writes();
  if (draft.holds_changed) stage_trim(draft, writes);

  if (dropped && !draft.progress.purged &&
      std::ranges::none_of(draft.progress.holds,
                           [](const auto& h) { return h.second.keeps_items; })) {
    stage_purge(draft, writes);
  }
  draft.progress.last_commit = draft.terms.now;
  if (draft.vanishes()) {
    writes.erase(keys::definition(id));
    writes.erase(keys::progress(id));
    return;
  }
  if (draft.altered) writes.put(keys::definition(id), encode_definition(*draft.altered));
  writes.put(keys::progress(id), encode_progress(draft.progress));
}

}  // namespace sandglass
