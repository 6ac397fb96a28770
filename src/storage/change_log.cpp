#include "storage/change_log.h"

#include <algorithm>

#include "base/text.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

constexpr int kHasBefore = 1;
constexpr int kHasAfter = 2;
constexpr int kHasOnlyKey = 4;
constexpr int kBeforeIsKey = 8;
constexpr int kAfterIsKey = 16;

StorageError missing_record(TableId table, std::uint64_t sequence) {
  return StorageError{concat("change record ", sequence, " of table ", table, " is missing")};
}

std::string encode_head(Time time, Cause cause, const std::optional<Stamp>& stamp, int images) {
  std::string out;
  out.reserve(256);
  append_fixed(out, epoch_micros(time));
  out += static_cast<char>(cause);
  append_stamp(out, stamp);
  out += static_cast<char>(images);
  return out;
}

}  // namespace

std::string encode_change(Time time, Cause cause, const std::optional<Stamp>& stamp,
                          const Item* before, const Item* after, KeysOnly keys_only) {
  int images = 0;
  if (before != nullptr) images |= kHasBefore | (keys_only.before ? kBeforeIsKey : 0);
  if (after != nullptr) images |= kHasAfter | (keys_only.after ? kAfterIsKey : 0);
  std::string out = encode_head(time, cause, stamp, images);
  if (before != nullptr) append_item(out, *before);
  if (after != nullptr) append_item(out, *after);
  return out;
}

std::string encode_missing_delete(Time time, Cause cause, const Stamp& stamp, const Item& key) {
  std::string out = encode_head(time, cause, stamp, kHasOnlyKey);
  append_item(out, key);
  return out;
}

ChangeRecord decode_change(std::uint64_t sequence, std::string_view bytes) {
  BinaryReader in{bytes};
  ChangeRecord record{sequence, BinaryReader::time(in.fixed()), static_cast<Cause>(in.byte()),
                      read_stamp(in)};
  record.stamped_at = record.time;
  const int flags = in.byte();
  const int images = flags & ~(kBeforeIsKey | kAfterIsKey);
  if (record.cause > Cause::Replication || images == 0 || images > kHasOnlyKey) {
    BinaryReader::damaged();
  }
  record.keys_only = {(flags & kBeforeIsKey) != 0, (flags & kAfterIsKey) != 0};
  if ((images & kHasBefore) != 0) record.before = read_item(in);
  if ((images & kHasAfter) != 0) record.after = read_item(in);
  if (images == kHasOnlyKey) record.missing_key = read_item(in);
  in.expect_end();
  return record;
}

void ChangeLog::read(LogSpan wanted, Visitor visit) const { walk(wanted, false, visit); }
void ChangeLog::read_backward(LogSpan wanted, Visitor visit) const { walk(wanted, true, visit); }

void ChangeLog::walk(LogSpan wanted, bool backward, Visitor visit) const {
  const std::uint64_t first = std::max(wanted.first, span_.first);
  const std::uint64_t next = std::min(wanted.next, span_.next);
  if (first >= next) return;
  Cursor cursor =
      engine_->cursor(keys::change(table_, first), keys::change(table_, next), snapshot_);
  backward ? cursor.last() : cursor.first();
  for (std::uint64_t i = 0; i < next - first; ++i) {
    const std::uint64_t sequence = backward ? next - 1 - i : first + i;
    if (!cursor.valid() || cursor.key() != keys::change(table_, sequence)) {
      throw missing_record(table_, sequence);
    }
    ChangeRecord change = decode_change(sequence, cursor.value());
    change.stamped_at = unless_seeded(change.stamped_at, seeded_at_);
    change.time = counts_as(sequence, change.stamped_at);
    if (!visit(std::move(change))) return;
    backward ? cursor.previous() : cursor.next();
  }
}

Time ChangeLog::time_of(std::uint64_t sequence) const {
  return counts_as(sequence, stamp_of(sequence));
}

Time ChangeLog::counts_as(std::uint64_t sequence, Time stamped_at) const {
  const auto next = std::ranges::upper_bound(returns_, sequence, {}, &LogReturn::sequence);
  return next == returns_.end() ? stamped_at : std::min(stamped_at, next->time);
}

Time ChangeLog::stamp_of(std::uint64_t sequence) const {
  const auto bytes = engine_->get(keys::change(table_, sequence), snapshot_);
  if (!bytes) throw missing_record(table_, sequence);
  return unless_seeded(BinaryReader::time(BinaryReader{*bytes}.fixed()), seeded_at_);
}

std::uint64_t ChangeLog::first_at_or_after(Time time) const {
  return first_where([&](std::uint64_t sequence, Time stamped_at) {
    return counts_as(sequence, stamped_at) >= time;
  });
}

std::uint64_t ChangeLog::first_where(FunctionRef<bool(std::uint64_t, Time)> reached) const {
  std::uint64_t low = span_.first;
  std::uint64_t high = span_.next;
  if (low == high || reached(low, stamp_of(low))) return low;
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (!reached(middle, stamp_of(middle))) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace sandglass
