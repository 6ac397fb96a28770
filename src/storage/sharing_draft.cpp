#include "storage/sharing_draft.h"

#include <algorithm>

#include "base/ensure.h"
#include "storage/draft/state.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// Null if there is none.
const IndexDefinition* index_like(const TableDefinition& source, const IndexDefinition& wanted) {
  const auto found = std::ranges::find_if(
      source.indexes, [&](const IndexDefinition& index) { return index.has_entries_of(wanted); });
  return found == source.indexes.end() ? nullptr : &*found;
}

}  // namespace

void SharingDraft::share_items(const Table& source) {
  const DefinitionRef from = source.definition();
  const TableProgress has = source.progress();
  const VectorIndexes vectors = source.vectors();
  const TableDefinition& table = state_.alter();
  TableProgress& progress = state_.progress;
  ensure(progress.totals.items == 0 && state_.slots.empty() && table.keys == from->keys,
         "only an empty table with the same keys shares items");
  if (has.totals.items == 0) return;
  state_.shares.emplace_back(keys::items(from->id), keys::items(table.id));
  progress.totals = has.totals;

  state_.vectors.clear();
  for (const IndexDefinition& index : table.indexes) {
    const IndexDefinition* like = index_like(*from, index);
    progress.indexes[index.id] = like != nullptr ? has.indexes.at(like->id) : IndexProgress{{}, ""};
    if (like == nullptr) continue;
    state_.shares.emplace_back(keys::index_entries(from->id, like->id),
                               keys::index_entries(table.id, index.id));
    if (vectors.contains(like->id)) state_.vectors[index.id] = vectors.at(like->id);
  }

  if (!table.expires_items()) return;
  const bool expires_alike = from->expires_items() && from->ttl.attribute == table.ttl.attribute;
  progress.expiry_backfill = expires_alike ? has.expiry_backfill : "";
  if (!expires_alike) return;
  state_.shares.emplace_back(keys::expiry_entries(from->id), keys::expiry_entries(table.id));
  state_.expiry_floor.clear();
  state_.expiry_due = Time{};
}

void SharingDraft::share_seeded_log(const Table& source) {
  ensure(state_.progress.log == LogSpan{}, "only a new log shares records");
  state_.shares.emplace_back(keys::changes(source.id()), keys::changes(state_.table->id()));
  state_.progress.log = source.progress().log;
  state_.progress.log_seeded_at = state_.terms.now;
}

bool has_indexes_for(const TableDefinition& source, const TableDefinition& table) {
  return std::ranges::all_of(table.indexes, [&](const IndexDefinition& index) {
    return index_like(source, index) != nullptr;
  });
}

}  // namespace sandglass
