#include "storage/expiry_draft.h"

#include <algorithm>

#include "storage/draft/state.h"
#include "storage/keys.h"

namespace sandglass {

Cursor ExpiryDraft::entries() const {
  const keys::Range range = keys::starting_with(keys::expiry_entries(state_.table->id()));
  return state_.engine.cursor(std::max(range.begin, state_.expiry_floor), range.end);
}

const Item* ExpiryDraft::expire(const ExpiryEntry& entry) {
  const auto slot = state_.slot_at(std::string{entry.place});
  const std::optional<StoredItem>& stored = slot->second.before;
  if (stored && stored->written_at == entry.written_at &&
      deadline_of(stored->item.find(state_.definition().ttl.attribute)) == entry.deadline) {
    state_.erase(slot, stored->item);
    return &stored->item;
  }
  state_.stale_keys.push_back(entry.encode(state_.table->id()));
  return nullptr;
}

void ExpiryDraft::note_sweep(std::string floor, std::optional<Time> due) {
  state_.expiry_floor = std::move(floor);
  state_.expiry_due = due;
}

}  // namespace sandglass
