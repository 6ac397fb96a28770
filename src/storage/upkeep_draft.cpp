#include "storage/upkeep_draft.h"

#include <algorithm>

#include "model/clock_return.h"
#include "storage/draft/state.h"

namespace sandglass {

void UpkeepDraft::put_copy(StoredItem stored) {
  const auto slot = state_.slot_of(stored.item);
  slot->second.stamp = std::move(stored.stamp);
  state_.put(slot, std::move(stored.item));
  // A backup may be from before the clock went back. A snapshot's copy has a clock of its own.
  const bool listed = state_.definition().role == TableRole::Listed;
  slot->second.written_at =
      listed ? std::min(stored.written_at, state_.terms.now) : stored.written_at;
}

void UpkeepDraft::continue_backfill() { state_.backfill_wanted = true; }

void UpkeepDraft::leave_as_seeded() { state_.left_as_seeded = true; }

void UpkeepDraft::follow_return(const ClockReturn& back) {
  const bool ttl_came_on_later =
      state_.definition().expires_items() && state_.definition().ttl.changed_at > back.to;
  back.apply(state_.alter());
  leave_as_seeded();
  state_.progress.returned_at = back.to;
  // Sweeps have passed over the seed's entries that were too old, which they may no longer be.
  state_.expiry_floor.clear();
  state_.expiry_due = Time{};
  if (state_.progress.last_commit <= back.to) return;

  std::erase_if(state_.progress.log_returns, [&](const LogReturn& earlier) {
    return earlier.sequence <= state_.progress.log.first;
  });
  for (LogReturn& earlier : state_.progress.log_returns) back.happened(earlier.time);
  state_.progress.log_returns.push_back({state_.progress.log.next, back.to});

  // A backup's items get their new times when they are restored.
  if (state_.definition().role != TableRole::Listed || state_.progress.totals.items == 0) return;
  state_.progress.restamp = "";
  // The five-year rule now applies as of an earlier time, so more items may expire.
  if (ttl_came_on_later) state_.progress.expiry_backfill = "";
  state_.backfill_wanted = true;
}

}  // namespace sandglass
