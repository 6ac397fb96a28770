#include "storage/memory/memory_engine.h"

#include <algorithm>
#include <utility>

#include "base/mutex.h"
#include "storage/memory/tree.h"
#include "storage/space.h"
#include "storage/write_set.h"

namespace sandglass {
namespace {

// The allocator is left to reuse less than this.
constexpr std::size_t kWorthGivingBack = std::size_t{8} << 20;

struct MemoryMoment : Moment {
  explicit MemoryMoment(Tree all) : spaces{std::move(all)} {}

  Tree spaces;
};

const Tree& spaces_at(const Snapshot& at) { return static_cast<const MemoryMoment&>(*at).spaces; }

Row row_in(const Tree& spaces, std::string_view key) {
  const std::string_view space = space_of(key);
  const Row* row = spaces.nested(space).find(key.substr(space.size()));
  return row != nullptr ? *row : Row{};
}

class MemoryWalk final : public Cursor::Walk {
 public:
  MemoryWalk(Tree space, Bounds bounds) : space_{std::move(space)}, bounds_{std::move(bounds)} {}

  bool seek(std::string_view key) override {
    return before_end(walk_.seek(std::max<std::string_view>(key, bounds_.begin)));
  }
  bool next() override { return before_end(walk_.next()); }
  bool last() override {
    return from_begin(bounds_.end ? walk_.seek_before(*bounds_.end) : walk_.last());
  }
  bool previous() override { return from_begin(walk_.previous()); }
  std::string_view key() const override { return row_->key(); }
  std::string_view value() const override { return row_->value(); }

 private:
  bool before_end(const Row* row) {
    row_ = row;
    return row != nullptr && (!bounds_.end || row->key() < *bounds_.end);
  }
  bool from_begin(const Row* row) {
    row_ = row;
    return row != nullptr && row->key() >= bounds_.begin;
  }

  const Tree space_;
  const Bounds bounds_;
  Tree::Walk walk_{space_};
  const Row* row_ = nullptr;
};

// Whatever may be large goes to `outgoing`, so that no request waits for it to be freed.
void apply(const WriteSet::Change& change, Tree& spaces, std::vector<Tree>& outgoing) {
  using enum WriteSet::Change::Kind;
  const Row& row = change.row;
  Tree replacement = change.kind == Share ? spaces.nested(row.key()) : Tree{};
  const bool adds = change.kind == Put || !replacement.empty();
  if (!adds && spaces.nested(change.space).empty()) return;

  Tree& space = spaces.edit_nested(change.space);
  switch (change.kind) {
    case Put: space.put(row); break;
    case Erase: space.erase(row.key(), row.key()); break;
    case Trim:
      outgoing.push_back(space);
      space.erase(row.key(), row.value());
      break;
    case Share:
    case Drop: outgoing.push_back(std::exchange(space, std::move(replacement))); break;
  }
  if (space.empty()) spaces.erase(change.space, change.space);
}

class MemoryEngine final : public Engine {
 public:
  std::optional<std::string> get(std::string_view key, const Snapshot& at) const override {
    step_aside_if_long();
    const Row row = at ? row_in(spaces_at(at), key) : latest_row(key);
    return row ? std::optional{std::string{row.value()}} : std::nullopt;
  }

  Snapshot snapshot() const override {
    const Lock lock{mutex_};
    return std::make_shared<const MemoryMoment>(spaces_);
  }

  void write(const WriteSet& changes) override {
    if (write_whole(changes)) ask_to_tidy();
  }

  Tidied tidy() override {
    take_outgoing().clear();
    const Lock lock{mutex_};
    const std::size_t held = Row::bytes_held();
    if (!is_worth_giving_back(held)) return {};
    most_held_ = all_held_ = held;
    return {.freed_memory = true};
  }

  std::vector<std::string> spaces() const override {
    const Snapshot now = snapshot();
    Tree::Walk walk{spaces_at(now)};
    std::vector<std::string> prefixes;
    for (const Row* row = walk.seek(kSpaceTags.substr(0, 1)); row != nullptr; row = walk.next()) {
      prefixes.emplace_back(row->key());
    }
    return prefixes;
  }

  void verify() const override {}
  bool close() noexcept override { return false; }

 private:
  std::unique_ptr<Cursor::Walk> walk(std::string_view space, Bounds bounds,
                                     const Snapshot& at) const override {
    return std::make_unique<MemoryWalk>(spaces_at(at ? at : snapshot()).nested(space),
                                        std::move(bounds));
  }

  Row latest_row(std::string_view key) const {
    const Lock lock{mutex_};
    return row_in(spaces_, key);
  }

  std::vector<Tree> take_outgoing() {
    const Lock lock{mutex_};
    has_asked_ = false;
    return std::exchange(outgoing_, {});
  }

  // Says whether to ask for tidying. If memory runs out, the process ends sooner than show half of
  // a commit.
  bool write_whole(const WriteSet& changes) noexcept {
    const Lock lock{mutex_};
    for (const WriteSet::Change& change : changes.changes()) {
      apply(change, spaces_, outgoing_);
      if (change.kind != WriteSet::Change::Kind::Put) continue;
      all_held_ += change.row.key().size() + change.row.value().size();
    }
    const std::size_t held = Row::bytes_held();
    most_held_ = std::max(most_held_, held);
    const bool may_have_freed = !outgoing_.empty() || is_worth_giving_back(held);
    return may_have_freed && !std::exchange(has_asked_, true);
  }

  // Data that keeps its size but turns over counts too. Each thread allocates from a heap of its
  // own, so old rows leave holes that new ones do not fill. Giving back takes longer the more is
  // held.
  bool is_worth_giving_back(std::size_t held) const REQUIRES(mutex_) {
    return held + kWorthGivingBack <= most_held_ ||
           held + std::max(kWorthGivingBack, held / 4) <= all_held_;
  }

  mutable Mutex mutex_;
  // Each space is nested under its prefix, and none is empty.
  Tree spaces_ GUARDED_BY(mutex_);
  // What `tidy` is to free.
  std::vector<Tree> outgoing_ GUARDED_BY(mutex_);
  // Since memory was last given back: the most bytes at one time, and all that there have been.
  std::size_t most_held_ GUARDED_BY(mutex_) = 0;
  std::size_t all_held_ GUARDED_BY(mutex_) = 0;
  bool has_asked_ GUARDED_BY(mutex_) = false;
};

}  // namespace

std::unique_ptr<Engine> make_memory_engine() { return std::make_unique<MemoryEngine>(); }

}  // namespace sandglass
