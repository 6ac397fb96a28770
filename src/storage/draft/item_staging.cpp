#include "storage/draft/item_staging.h"

#include <algorithm>

#include "base/function_ref.h"
#include "model/item_size.h"
#include "storage/expiry_entry.h"
#include "storage/index_entry.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

constexpr std::size_t kBackfillItems = 1000;
constexpr std::size_t kBackfillBytes = std::size_t{4} << 20;

void count(Totals& totals, ItemChange change) {
  if (change.before != nullptr) totals = {totals.items - 1, totals.bytes - size_of(*change.before)};
  if (change.after != nullptr) totals = {totals.items + 1, totals.bytes + size_of(*change.after)};
}

bool changes_nothing(ItemChange change) {
  if (change.before == nullptr || change.after == nullptr) return change.before == change.after;
  return *change.before == *change.after;
}

std::optional<ExpiryEntry> expiry_entry(const TableDefinition& table, std::string_view place,
                                        const Item& item, Time written_at) {
  if (!table.expires_items()) return std::nullopt;
  const auto deadline = deadline_of(item.find(table.ttl.attribute));
  if (!deadline) return std::nullopt;
  return ExpiryEntry{*deadline, written_at, place};
}

KeysOnly unneeded_images(const TableDefinition& table, const TableProgress& progress) {
  const auto follows_stream = [](const auto& held) { return held.second.follows_stream; };
  if (!std::ranges::all_of(progress.holds, follows_stream)) return {};
  const StreamDefinition* stream = table.open_stream();
  const StreamView view = stream != nullptr ? stream->view : StreamView::KeysOnly;
  return {.before = view == StreamView::KeysOnly || view == StreamView::NewImage,
          .after = view == StreamView::KeysOnly || view == StreamView::OldImage};
}

// Visits one batch of items from the place `next`, then moves `next` on, or clears it at the end.
void backfill_batch(const Engine& engine, TableId table, std::optional<std::string>& next,
                    FunctionRef<void(std::string_view, const StoredItem&)> visit) {
  const keys::Range all = keys::starting_with(keys::items(table));
  Cursor cursor = engine.cursor(all.begin + next.value_or(""), all.end);
  std::size_t items = 0;
  std::size_t bytes = 0;
  for (cursor.first(); cursor.valid(); cursor.next()) {
    const std::string_view place = cursor.key().substr(all.begin.size());
    if (items++ == kBackfillItems || bytes > kBackfillBytes) {
      next = place;
      return;
    }
    bytes += cursor.value().size();
    visit(place, decode_stored_item(cursor.value()));
  }
  next.reset();
}

}  // namespace

void ItemStaging::stage_writes() {
  // One kind of key goes at a time, because RocksDB inserts a key beside the last one quickly.
  for (const auto& slot : draft_.write_order) stage_change_record(slot->second);
  for (const auto& slot : draft_.write_order) {
    if (slot->second.before) stage_erase_expiry_entry(slot->first, *slot->second.before);
  }
  for (const auto& slot : draft_.write_order) stage_item(slot->first, slot->second);
}

void ItemStaging::stage_backfill() {
  for (const IndexDefinition& index : table_.indexes) {
    std::optional<std::string>& next = draft_.progress.indexes.at(index.id).backfill;
    if (!next) continue;
    backfill_batch(draft_.engine, table_.id, next,
                   [&](std::string_view place, const StoredItem& stored) {
                     stage_index_entry(index, place, {nullptr, &stored.item});
                   });
  }
  // An expiry entry's key has the item's write time, so no commit does two of: writing items,
  // mending their write times, and filling in entries.
  if (draft_.progress.restamp) {
    if (!draft_.write_order.empty()) return;
    backfill_batch(
        draft_.engine, table_.id, draft_.progress.restamp,
        [&](std::string_view place, const StoredItem& stored) { stage_restamp(place, stored); });
    return;
  }
  if (!draft_.progress.expiry_backfill) return;
  backfill_batch(draft_.engine, table_.id, draft_.progress.expiry_backfill,
                 [&](std::string_view place, const StoredItem& stored) {
                   stage_expiry_entry(place, stored.item, stored.written_at);
                 });
}

void ItemStaging::stage_item(const std::string& place, const Slot& slot) {
  const ItemChange change{slot.original(), slot.result()};
  stage_tombstone(place, slot);
  if (change.before == nullptr && change.after == nullptr) return;

  if (slot.after) {
    const Time at = slot.written_at.value_or(draft_.terms.now);
    writes_.put(keys::items(table_.id) + place, encode_stored_item(*slot.after, at, slot.stamp));
    stage_expiry_entry(place, *slot.after, at);
  } else {
    writes_.erase(keys::items(table_.id) + place);
  }

  if (changes_nothing(change)) return;
  count(draft_.progress.totals, change);
  for (const IndexDefinition& index : table_.indexes) {
    const std::optional<std::string>& backfill = draft_.progress.indexes.at(index.id).backfill;
    if (!backfill || place < *backfill) stage_index_entry(index, place, change);
  }
}

void ItemStaging::stage_change_record(const Slot& slot) {
  if (draft_.progress.holds.empty()) return;
  if (!slot.stamp && changes_nothing({slot.original(), slot.result()})) return;
  // What a new replica starts with is not news for its stream.
  if (slot.replicated && slot.after && (draft_.is_new || table_.being_filled())) return;
  const Cause cause = slot.replicated ? Cause::Replication : draft_.terms.cause;
  const std::string key = keys::change(table_.id, draft_.progress.log.next++);
  const Time now = draft_.terms.now;
  if (!slot.before && !slot.after) {
    writes_.put(key, encode_missing_delete(now, cause, slot.stamp.value(), slot.key.value()));
    return;
  }
  // Whether a stamped write changed its item is told from its images.
  const KeysOnly keys_only = slot.stamp ? KeysOnly{} : unneeded_images(table_, draft_.progress);
  const Item item_key = keys_only.before || keys_only.after
                            ? table_.keys.key_of(slot.after ? *slot.after : slot.before->item)
                            : Item{};
  const Item* before = slot.before && keys_only.before ? &item_key : slot.original();
  const Item* after = slot.after && keys_only.after ? &item_key : slot.result();
  writes_.put(key, encode_change(now, cause, slot.stamp, before, after, keys_only));
}

void ItemStaging::stage_index_entry(const IndexDefinition& index, std::string_view place,
                                    ItemChange change) {
  const auto place_of = [&](const Item* entry) {
    if (entry == nullptr) return std::string{};
    return keys::index_place(table_.keys, index.keys, *entry).append(place);
  };
  const IndexEntry old_entry{table_, index, change.before};
  const IndexEntry new_entry{table_, index, change.after};
  const Item* before = old_entry.get();
  const Item* after = new_entry.get();
  if (changes_nothing({before, after})) return;

  const std::string prefix = keys::index_entries(table_.id, index.id);
  const std::string old_place = place_of(before);
  const std::string new_place = place_of(after);
  Totals& totals = draft_.progress.indexes.at(index.id).totals;
  // An index that starts empty has its rows from the start, so that its first search is quick too.
  const bool has_rows = index.vector && (totals.items == 0 || draft_.vectors.contains(index.id));
  if (before != nullptr && old_place != new_place) {
    writes_.erase(prefix + old_place);
    if (has_rows) draft_.vectors[index.id].erase(old_place);
  }
  if (after != nullptr) {
    writes_.put(prefix + new_place, encode_stored_item(*after, draft_.terms.now));
    if (has_rows) draft_.vectors[index.id].put(new_place, *index.vector, *after);
  }
  count(totals, {before, after});
}

void ItemStaging::stage_expiry_entry(std::string_view place, const Item& item, Time written_at) {
  const auto entry = expiry_entry(table_, place, item, written_at);
  // The five-year rule applies as of the write, or of when TTL came on if that was later. So what
  // the clock shows during a backfill changes nothing.
  const Time made_at = std::max(written_at, table_.ttl.changed_at.value_or(written_at));
  if (!entry || entry->too_old_at(made_at)) return;
  const std::string key = entry->encode(table_.id);
  writes_.put(key, "");
  if (key < draft_.expiry_floor) draft_.expiry_floor = key;
  if (draft_.terms.ttl_delay)
    draft_.expiry_due = earliest(draft_.expiry_due, entry->due(*draft_.terms.ttl_delay));
}

void ItemStaging::stage_erase_expiry_entry(std::string_view place, const StoredItem& stored) {
  const auto entry = expiry_entry(table_, place, stored.item, stored.written_at);
  if (entry) writes_.erase(entry->encode(table_.id));
}

void ItemStaging::stage_tombstone(const std::string& place, const Slot& slot) {
  if (slot.stamp && !slot.after && table_.replicates()) {
    writes_.put(keys::tombstones(table_.id) + place,
                encode_tombstone({*slot.stamp, slot.written_at.value_or(draft_.terms.now)}));
  } else if (slot.tombstone) {
    writes_.erase(keys::tombstones(table_.id) + place);
  }
}

void ItemStaging::stage_restamp(std::string_view place, const StoredItem& stored) {
  if (stored.written_at <= draft_.terms.now) return;
  const Time at =
      std::min(draft_.progress.returned_at.value_or(draft_.terms.now), draft_.terms.now);
  writes_.put(keys::items(table_.id).append(place),
              encode_stored_item(stored.item, at, stored.stamp));
  stage_erase_expiry_entry(place, stored);
  stage_expiry_entry(place, stored.item, at);
}

}  // namespace sandglass
