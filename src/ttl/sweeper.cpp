#include "ttl/sweeper.h"

#include <algorithm>

#include "storage/despite_failures.h"
#include "storage/expiry_draft.h"

namespace sandglass::ttl {
namespace {

// Small enough that a writer waiting for the table's lock hardly notices.
constexpr std::size_t kBatchSize = 256;
// Entries in their grace are passed over again at each look, so such looks are spaced out.
constexpr Duration kGraceRecheck = std::chrono::milliseconds{50};

SweepResult sweep_entries(TableDraft& table, Sweep sweep, std::optional<Duration> ttl_delay,
                          std::optional<Time> arrival) {
  const TableId id = table.definition().id;
  const Time seeded_at = table.definition().seed_time();
  const std::optional<Duration> delay = sweep == Sweep::Everything ? Duration{} : ttl_delay;
  SweepResult result;
  std::size_t visited = 0;
  std::optional<std::string> first_kept;
  std::optional<Time> due;
  const auto keep = [&](std::string_view key, Time look_again) {
    if (!first_kept) first_kept = key;
    if (ttl_delay) due = earliest(due, look_again);
  };

  ExpiryDraft expiry{table};
  Cursor cursor = expiry.entries();
  for (cursor.first(); cursor.valid();) {
    const ExpiryEntry entry = ExpiryEntry::decode(cursor.key());
    const bool is_seeded = entry.written_at == kSeedTime;
    // A seed has an entry for each deadline, as it cannot know when a table will get it.
    if (is_seeded && entry.too_old_at(seeded_at)) {
      cursor.seek(ExpiryEntry{seeded_at - kMaxDeadlineAge}.encode(id));
      continue;
    }
    const bool expired = delay && entry.deadline + *delay <= table.now();
    result.more = expired && visited == kBatchSize;
    if (!expired || result.more) {
      keep(cursor.key(), entry.deadline + ttl_delay.value_or(Duration{}));
      break;
    }
    if (arrival && *arrival < entry.deadline + *delay) {
      keep(cursor.key(), table.now() + kGraceRecheck);
      break;
    }
    // No item is older than the seed's, so all are in their grace.
    if (sweep == Sweep::Due && is_seeded && table.now() < seeded_at + kExpiryGrace) {
      keep(cursor.key(), seeded_at + kExpiryGrace);
      break;
    }
    if (sweep == Sweep::Due && table.now() < entry.due(*delay)) {
      keep(cursor.key(), std::max(entry.due(*delay), table.now() + kGraceRecheck));
      // The rest with this deadline were written later still.
      cursor.seek(ExpiryEntry{entry.deadline + Duration{1}}.encode(id));
      continue;
    }
    ++visited;
    if (const Item* item = expiry.expire(entry)) {
      ++result.deleted;
      result.units += core::units_of(core::write_cost(table.definition(), {}, {item, nullptr}));
    }
    cursor.next();
  }
  expiry.note_sweep(first_kept.value_or(ExpiryEntry{kEndOfTime + Duration{1}}.encode(id)), due);
  return result;
}

}  // namespace

SweepResult sweep_batch(Store& store, const TableRef& table, Sweep sweep,
                        const NextArrival& next_arrival, core::BackgroundMeter* meter) {
  SweepResult result;
  store.commit({&table, 1}, Cause::Ttl, [&](Txn& txn) {
    if (!txn[table].definition().sweeps_items()) return;
    result = sweep_entries(txn[table], sweep, store.settings().ttl_delay,
                           next_arrival ? next_arrival(table) : std::nullopt);
    if (meter == nullptr || result.deleted == 0) return;
    txn.after_commit(
        [&] { meter->note_expired(table->definition(), result.deleted, result.units); });
  });
  return result;
}

SweepResult sweep_batch(Store& store, Sweep sweep, const NextArrival& next_arrival,
                        core::BackgroundMeter* meter) {
  SweepResult total;
  for (const TableRef& table : store.catalog().listed()) {
    if (!table->definition()->sweeps_items()) continue;
    const SweepResult result = sweep_batch(store, table, sweep, next_arrival, meter);
    total = {total.deleted + result.deleted, total.units + result.units, total.more || result.more};
  }
  return total;
}

std::optional<Time> Sweeper::next_due() {
  std::optional<Time> due;
  for (const TableRef& table : store_.catalog().listed()) due = earliest(due, table->expiry_due());
  return due;
}

void Sweeper::step() {
  const Time now = store_.clock().now();
  for_each_despite_failures(store_.catalog().listed(), [&](const TableRef& table) {
    const std::optional<Time> due = table->expiry_due();
    if (due && *due <= now) sweep_batch(store_, table, Sweep::Due, next_arrival_, meter_);
  });
}

}  // namespace sandglass::ttl
