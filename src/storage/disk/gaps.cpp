#include "storage/disk/gaps.h"

#include <algorithm>

#include "base/text.h"
#include "storage/binary.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

constexpr std::size_t kMostRecentBytes = std::size_t{512} << 10;
// Past this all are forgotten, and readers find again those that still matter.
constexpr std::size_t kMostGaps = 20'000;

// An empty end stands for just the first key.
std::string ranges_of(const WriteSet& changes) {
  using enum WriteSet::Change::Kind;
  std::string ranges;
  for (const auto& [kind, space, row] : changes.changes()) {
    if (kind == Put && !space.empty()) {
      append_varint(ranges, space.size() + row.key().size());
      append_sized(ranges.append(space).append(row.key()), {});
    } else if (kind == Share || kind == Drop) {
      append_sized(ranges, space);
      append_sized(ranges, keys::starting_with(space).end);
    }
  }
  return ranges;
}

}  // namespace

Gaps::Ticket Gaps::before_write(const WriteSet& changes) {
  std::string ranges = ranges_of(changes);
  const Lock lock{mutex_};
  cut(ranges);
  return under_way_.insert(under_way_.end(), {std::move(ranges)});
}

void Gaps::after_write(Ticket ticket, Sequence latest) {
  const Lock lock{mutex_};
  ticket->shows_from = std::max(latest, recent_.empty() ? 0 : recent_.back().shows_from);
  recent_bytes_ += sizeof(RecentWrite) + ticket->ranges.size();
  recent_.splice(recent_.end(), under_way_, ticket);
  while (recent_bytes_ > kMostRecentBytes) {
    all_show_from_ = std::max(all_show_from_, recent_.front().shows_from);
    recent_bytes_ -= sizeof(RecentWrite) + recent_.front().ranges.size();
    recent_.pop_front();
  }
}

void Gaps::note(const Range& range, Sequence at) {
  const Lock lock{mutex_};
  if (at < all_show_from_) return;
  if (gaps_.size() > kMostGaps) gaps_.clear();
  fill(range, at);
  for (const RecentWrite& write : under_way_) cut(write.ranges);
  for (auto write = recent_.rbegin(); write != recent_.rend() && write->shows_from > at; ++write) {
    cut(write->ranges);
  }
}

std::optional<Gaps::Range> Gaps::around(std::string_view key, Sequence at) const {
  const Lock lock{mutex_};
  const auto after = gaps_.upper_bound(key);
  if (after == gaps_.begin()) return std::nullopt;
  const auto& [begin, gap] = *std::prev(after);
  if (gap.end <= key || at < gap.since) return std::nullopt;
  return Range{begin, gap.end};
}

void Gaps::cut(std::string_view ranges) {
  for (BinaryReader in{ranges}; !gaps_.empty() && !in.rest().empty();) {
    const std::string_view begin = in.sized();
    const std::string_view given_end = in.sized();
    const std::string end = given_end.empty() ? concat(begin, '\0') : std::string{given_end};
    for (auto after = gaps_.lower_bound(end); after != gaps_.begin();) {
      const auto gap = std::prev(after);
      if (gap->second.end <= begin) break;
      if (end < gap->second.end) after = gaps_.emplace_hint(after, end, gap->second);
      if (gap->first < begin) {
        gap->second.end = begin;
        break;
      }
      gaps_.erase(gap);
    }
  }
}

// Older gaps are joined to each other, but not to the new ones, since a reader whose moment is a
// little earlier could then use none of them.
void Gaps::fill(const Range& range, Sequence at) {
  auto gap = gaps_.upper_bound(range.begin);
  if (gap != gaps_.begin() && std::prev(gap)->second.end >= range.begin) --gap;
  std::string reached = range.begin;
  Gap* older = nullptr;
  while (gap != gaps_.end() && gap->first <= range.end) {
    if (reached < gap->first) gaps_.emplace_hint(gap, reached, Gap{gap->first, at});
    reached = std::max(reached, gap->second.end);
    const bool is_older = gap->second.since < at;
    if (is_older && older != nullptr && older->end == gap->first) {
      *older = {gap->second.end, std::max(older->since, gap->second.since)};
      gap = gaps_.erase(gap);
    } else {
      older = is_older ? &gap->second : nullptr;
      ++gap;
    }
  }
  if (reached < range.end) gaps_.emplace(std::move(reached), Gap{range.end, at});
}

}  // namespace sandglass
