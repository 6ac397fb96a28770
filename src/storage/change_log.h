#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "model/table_definition.h"
#include "storage/engine.h"
#include "storage/stored_item.h"

namespace sandglass {

// The numbers are stored: never change them.
enum class Cause : std::uint8_t { User = 0, Ttl = 1, Replication = 2 };

// Which of a record's images are just the item's key, as no reader of the log needed more.
struct KeysOnly {
  bool before = false;
  bool after = false;
};

// One item's change. It has at least one image, or else `missing_key`.
struct ChangeRecord {
  std::uint64_t sequence = 0;
  Time time;
  Cause cause = Cause::User;
  std::optional<Stamp> stamp;
  std::optional<Item> before;
  std::optional<Item> after;
  // The key of an item that was deleted from a global table without being there.
  std::optional<Item> missing_key;
  // What the clock showed at the commit. It is later than `time` if the clock has since gone back.
  Time stamped_at;
  KeysOnly keys_only;

  // An image to take the key from.
  const Item& subject() const { return after ? *after : (before ? *before : missing_key.value()); }
  // A global table also logs a write that leaves the item equal, since it can win a conflict.
  bool changes_item() const { return keys_only.before || keys_only.after || before != after; }
};

std::string encode_change(Time time, Cause cause, const std::optional<Stamp>& stamp,
                          const Item* before, const Item* after, KeysOnly keys_only = {});
std::string encode_missing_delete(Time time, Cause cause, const Stamp& stamp, const Item& key);
ChangeRecord decode_change(std::uint64_t sequence, std::string_view bytes);

// The sequence numbers in a log: all of [first, next). They start at 1, and times never fall.
struct LogSpan {
  std::uint64_t first = 1;
  std::uint64_t next = 1;

  bool operator==(const LogSpan&) const = default;
};

// The clock went back to `time`, so no record below `sequence` counts as later than that.
struct LogReturn {
  std::uint64_t sequence = 0;
  Time time;

  bool operator==(const LogReturn&) const = default;
};

// A table's change log at one moment. Get one from View::log.
class ChangeLog {
 public:
  // Returns false to stop.
  using Visitor = FunctionRef<bool(ChangeRecord&&)>;

  ChangeLog(const Engine& engine, Snapshot snapshot, TableId table, LogSpan span,
            std::vector<LogReturn> returns, Time seeded_at)
      : engine_{&engine},
        snapshot_{std::move(snapshot)},
        table_{table},
        span_{span},
        returns_{std::move(returns)},
        seeded_at_{seeded_at} {}

  LogSpan span() const { return span_; }

  // These visit the part of `wanted` that the log still has.
  void read(LogSpan wanted, Visitor visit) const;
  void read_backward(LogSpan wanted, Visitor visit) const;

  // `sequence` is within the span.
  Time time_of(std::uint64_t sequence) const;
  // The first record committed at or after `time`, else the span's `next`.
  std::uint64_t first_at_or_after(Time time) const;
  // The first record for which `reached` holds, else the span's `next`. It must hold for all later
  // ones too.
  std::uint64_t first_where(
      FunctionRef<bool(std::uint64_t sequence, Time stamped_at)> reached) const;

 private:
  Time stamp_of(std::uint64_t sequence) const;
  Time counts_as(std::uint64_t sequence, Time stamped_at) const;
  void walk(LogSpan wanted, bool backward, Visitor visit) const;

  const Engine* engine_;
  Snapshot snapshot_;
  TableId table_;
  LogSpan span_;
  std::vector<LogReturn> returns_;
  Time seeded_at_;
};

}  // namespace sandglass
