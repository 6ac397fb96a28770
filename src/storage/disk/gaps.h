#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/mutex.h"
#include "storage/write_set.h"

namespace sandglass {

// Ranges of keys that are known to be empty. On disk an erased key leaves a marker, so a queue's
// reader would pass all that it has ever taken before each next item. It leaps over a gap instead.
// Readers find the gaps, and each put cuts the one that it falls in. Thread-safe.
class Gaps {
  struct RecentWrite;

 public:
  // RocksDB's number for a moment.
  using Sequence = std::uint64_t;
  using Ticket = std::list<RecentWrite>::iterator;

  // [begin, end), in whole keys.
  struct Range {
    std::string begin;
    std::string end;
  };

  // These stand around every write, whether or not it succeeds. `latest` is read after it.
  Ticket before_write(const WriteSet& changes);
  void after_write(Ticket ticket, Sequence latest);

  // A reader of the moment `at` has found no key in `range`.
  void note(const Range& range, Sequence at);
  // The gap that has `key`, if one is known for the moment `at`.
  std::optional<Range> around(std::string_view key, Sequence at) const;

 private:
  struct Gap {
    std::string end;
    // It has been empty from this moment on.
    Sequence since;
  };

  // A write that a reader's moment may be too early to show.
  struct RecentWrite {
    // The ranges that it may have put keys in, as pairs of sized keys.
    std::string ranges;
    Sequence shows_from = 0;
  };

  void cut(std::string_view ranges) REQUIRES(mutex_);
  void fill(const Range& range, Sequence at) REQUIRES(mutex_);

  mutable Mutex mutex_;
  // By their first keys. No two overlap.
  std::map<std::string, Gap, std::less<>> gaps_ GUARDED_BY(mutex_);
  std::list<RecentWrite> under_way_ GUARDED_BY(mutex_);
  // In the order of `shows_from`.
  std::list<RecentWrite> recent_ GUARDED_BY(mutex_);
  std::size_t recent_bytes_ GUARDED_BY(mutex_) = 0;
  // Every write that is no longer recent shows from this moment on.
  Sequence all_show_from_ GUARDED_BY(mutex_) = 0;
};

}  // namespace sandglass
