#include "storage/draft/state.h"

#include <algorithm>

#include "base/ensure.h"
#include "storage/catalog_conflict.h"
#include "storage/database.h"
#include "storage/keys.h"

namespace sandglass {

DraftState::DraftState(const Engine& its_engine, TableRef its_table, CommitTerms its_terms,
                       bool created)
    : engine{its_engine}, table{std::move(its_table)}, terms{its_terms}, is_new{created} {
  table->commit_mutex_.assume_held();
  expiry_floor = table->expiry_floor_;
  {
    const Lock lock{table->state_mutex_};
    committed = table->definition_;
    progress = table->progress_;
    vectors = table->vectors_;
    expiry_due = table->expiry_due_;
  }
  terms.now = std::max(terms.now, progress.last_commit);
  if (is_new) alter();
}

DraftState::~DraftState() { table->being_altered_ = false; }

TableDefinition& DraftState::alter() {
  table->being_altered_ = true;
  if (!altered) altered = *committed;
  return *altered;
}

DraftState::Slots::iterator DraftState::slot_at(std::string place) {
  if (definition().role == TableRole::Dropped) {
    throw CatalogConflict{CatalogConflict::Kind::TableGone, definition().name};
  }
  ensure(shares.empty(), "a commit does not look at the items that it shares");
  if (const auto known = slots.find(place); known != slots.end()) return known;
  step_aside_if_long();
  Slot slot;
  if (progress.totals.items > 0) {
    const auto bytes = engine.get(keys::items(table->id()) + place);
    if (bytes) slot.before = decode_stored_item(*bytes);
  }
  if (!slot.before && definition().replicates()) {
    const auto bytes = engine.get(keys::tombstones(table->id()) + place);
    if (bytes) slot.tombstone = decode_tombstone(*bytes);
  }
  return slots.emplace(std::move(place), std::move(slot)).first;
}

DraftState::Slots::iterator DraftState::slot_of(const Item& key) {
  return slot_at(keys::place(definition().keys, key));
}

ItemChange DraftState::put(Slots::iterator slot, std::optional<Item> item) {
  Slot& content = slot->second;
  if (!content.written) write_order.push_back(slot);
  content.written = true;
  content.written_at.reset();
  content.after = std::move(item);
  // A stamp is drawn under the table's lock and at an item's first write, so that the counters rise
  // along the log.
  const bool stamps = definition().replicates() && !definition().being_filled();
  if (stamps && !content.stamp && !content.replicated) {
    content.stamp = {definition().region, terms.stamps->next()};
  }
  return {content.original(), content.result()};
}

ItemChange DraftState::erase(Slots::iterator slot, const Item& key) {
  if (definition().replicates()) slot->second.key = definition().keys.key_of(key);
  return put(slot, std::nullopt);
}

bool DraftState::changes_anything() const {
  return altered || !shares.empty() || holds_changed || backfill_wanted || !write_order.empty() ||
         !stale_keys.empty();
}

bool DraftState::becomes_listed() const {
  return definition().role == TableRole::Listed && (is_new || committed->role != TableRole::Listed);
}

bool DraftState::vanishes() const {
  return definition().role == TableRole::Dropped && progress.holds.empty();
}

DraftState::Effects DraftState::publish() {
  Effects effects{.catalog_changed = altered || vanishes()};
  if (!definition().sweeps_items()) expiry_due.reset();
  if (altered || backfill_wanted || !shares.empty() || !write_order.empty()) ++table->revision_;
  table->commit_mutex_.assume_held();
  table->expiry_floor_ = std::move(expiry_floor);
  if (altered) committed = std::make_shared<const TableDefinition>(std::move(*altered));
  altered.reset();

  bool logged = false;
  {
    const Lock lock{table->state_mutex_};
    logged = progress.log.next != table->progress_.log.next;
    if (is_new || earliest(expiry_due, table->expiry_due_) != table->expiry_due_) {
      effects.earlier_expiry = expiry_due;
    }
    table->definition_ = committed;
    table->progress_ = std::move(progress);
    // The old rows are freed with this draft, outside the lock.
    table->vectors_.swap(vectors);
    table->expiry_due_ = expiry_due;
  }
  effects.wake_jobs = (logged && table->watched_.exchange(false)) || effects.catalog_changed;
  effects.is_news = effects.wake_jobs || holds_changed || backfill_wanted;
  return effects;
}

}  // namespace sandglass
