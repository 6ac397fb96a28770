#include "storage/disk/disk_engine.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "base/text.h"
#include "storage/disk/layer_tidier.h"
#include "storage/disk/stack_walk.h"
#include "storage/space.h"

namespace sandglass {
namespace {

// Less than this is left until new writes push it out.
constexpr std::uint64_t kWorthFlushing = std::uint64_t{8} << 20;
// A flush and its compactions free their memory as they end, so it is given back a few times.
constexpr int kGivingsBack = 3;
constexpr Duration kBetweenGivingsBack = std::chrono::seconds{2};

// Without a pause, tidying would take the lock again before a waiting writer has woken.
constexpr Duration kBetweenSteps = std::chrono::microseconds{100};

struct DiskMoment : Moment {
  explicit DiskMoment(rocksdb::DB& its_db) : db{its_db}, snapshot{*db.GetSnapshot()} {}
  DiskMoment(const DiskMoment&) = delete;
  DiskMoment& operator=(const DiskMoment&) = delete;
  ~DiskMoment() { db.ReleaseSnapshot(&snapshot); }

  rocksdb::DB& db;
  const rocksdb::Snapshot& snapshot;
};

// Tells the gaps of a write for as long as it lasts.
class Announced {
 public:
  Announced(Gaps& gaps, const Rocks& rocks, const WriteSet& changes)
      : gaps_{gaps}, rocks_{rocks}, ticket_{gaps.before_write(changes)} {}
  Announced(const Announced&) = delete;
  Announced& operator=(const Announced&) = delete;
  ~Announced() { gaps_.after_write(ticket_, rocks_.db().GetLatestSequenceNumber()); }

 private:
  Gaps& gaps_;
  const Rocks& rocks_;
  Gaps::Ticket ticket_;
};

class DiskEngine final : public Engine {
 public:
  explicit DiskEngine(const DiskOptions& options) : rocks_{options} {}

  std::optional<std::string> get(std::string_view key, const Snapshot& at) const override {
    const std::string_view space = space_of(key);
    if (!at && (space.empty() || stacks_.is_plain(space))) return rocks_.get(key);
    const auto moment = rocks_snapshot(at);
    if (space.empty()) return rocks_.get(key, moment.get());
    key.remove_prefix(space.size());
    const Stack stack = stack_to_read(space, *moment);
    if (key < stack.floor) return std::nullopt;
    for (const std::string& layer : stack.layers) {
      auto value = rocks_.get(concat(layer, key), moment.get());
      if (value) return *value == kWhiteout ? std::nullopt : std::move(value);
    }
    return std::nullopt;
  }

  Snapshot snapshot() const override { return std::make_shared<const DiskMoment>(rocks_.db()); }

  void write(const WriteSet& changes) override {
    const Announced announced{gaps_, rocks_, changes};
    const auto is_plain = [&](const WriteSet::Change& change) {
      using enum WriteSet::Change::Kind;
      return (change.kind == Put || change.kind == Erase) && stacks_.is_plain(change.space);
    };
    std::ranges::all_of(changes.changes(), is_plain) ? write_plain(changes) : write_layers(changes);
  }

  Tidied tidy() override {
    if (const std::optional<Duration> pause = tidy_layers()) return {.again = pause};
    if (erased_bytes_ >= kWorthFlushing) {
      erased_bytes_ = 0;
      rocks_.start_flush();
      givings_back_ = kGivingsBack;
    }
    if (givings_back_ == 0) return {};
    rocks_.empty_cache();
    --givings_back_;
    return {.again = kBetweenGivingsBack, .freed_memory = true};
  }

  std::vector<std::string> spaces() const override {
    std::vector<std::string> found = stacks_.spaces();
    std::erase_if(found, [&](const std::string& space) { return !walk(space, {}, {})->seek({}); });
    return found;
  }

  void verify() const override { require_ok(rocks_.db().VerifyChecksum(), "read"); }
  bool close() noexcept override { return rocks_.close(); }

 private:
  std::shared_ptr<const rocksdb::Snapshot> rocks_snapshot(const Snapshot& at) const {
    const Snapshot moment = at ? at : snapshot();
    return {moment, &static_cast<const DiskMoment&>(*moment).snapshot};
  }

  Stack stack_to_read(std::string_view space, const rocksdb::Snapshot& at) const {
    Stack stack = stacks_.of(space, at);
    if (stack.layers.size() <= kMostLayers) return stack;
    const Lock lock{read_high_mutex_};
    if (read_high_.emplace(space).second) ask_to_tidy();
    return stack;
  }

  // The tidier merges only into a stack's own layer, so this gives one to each that is too high and
  // has been read. The stacks of snapshots are never read, and stay as they are.
  void top_high_stacks() REQUIRES(layers_mutex_) {
    std::set<std::string> spaces;
    {
      const Lock lock{read_high_mutex_};
      spaces.swap(read_high_);
    }
    LayerWriter writer{rocks_, stacks_};
    for (const std::string& space : spaces) {
      if (writer.stacks().of(space).layers.size() > kMostLayers) writer.stacks().writable(space);
    }
    needs_round_ |= writer.write();
  }

  std::unique_ptr<Cursor::Walk> walk(std::string_view space, Bounds bounds,
                                     const Snapshot& at) const override {
    auto moment = rocks_snapshot(at);
    const Stack stack = stack_to_read(space, *moment);
    bounds.begin = std::max(bounds.begin, stack.floor);
    if (bounds.end) bounds.end = std::max(*bounds.end, bounds.begin);
    return std::make_unique<StackWalk>(rocks_, gaps_, std::move(moment), space, stack.layers,
                                       std::move(bounds));
  }

  // These writes take no lock, so that RocksDB can sync several at once.
  void write_plain(const WriteSet& changes) {
    rocksdb::WriteBatch batch;
    std::string key;
    for (const auto& [kind, space, row] : changes.changes()) {
      key.assign(space).append(row.key());
      const bool is_put = kind == WriteSet::Change::Kind::Put;
      require_ok(is_put ? batch.Put(key, row.value()) : batch.Delete(key), "stage a write");
    }
    rocks_.write(batch);
  }

  void write_layers(const WriteSet& changes) {
    const Lock lock{layers_mutex_};
    LayerWriter writer{rocks_, stacks_};
    for (const WriteSet::Change& change : changes.changes()) {
      using enum WriteSet::Change::Kind;
      writer.apply(change);
      if (change.kind == Share || change.kind == Drop) tidier_.note_replaced(change.space);
    }
    const bool is_untidy = writer.write();
    needs_round_ |= is_untidy;
    erased_bytes_ += writer.erased_bytes();
    if (erased_bytes_ >= kWorthFlushing || is_untidy) ask_to_tidy();
  }

  // Takes a step, and says when to take the next. Empty if there is nothing to do.
  std::optional<Duration> tidy_layers() {
    const Lock lock{layers_mutex_};
    top_high_stacks();
    if (!is_on_round_ && !std::exchange(needs_round_, false)) return std::nullopt;
    is_on_round_ = true;
    LayerWriter writer{rocks_, stacks_};
    try {
      is_on_round_ = tidier_.step(writer);
      needs_round_ |= writer.write();
    } catch (const StorageError&) {
      tidier_.note_failure();
      throw;
    }
    erased_bytes_ += writer.erased_bytes();
    if (is_on_round_) return writer.has_changed_keys() ? kBetweenSteps : Duration{};
    // Busy writers ask for round after round, and the flush must not wait for them all.
    if (needs_round_) ask_to_tidy();
    return std::nullopt;
  }

  Rocks rocks_;
  Stacks stacks_{rocks_};
  mutable Gaps gaps_;

  // It is held through each write that is not plain.
  WorkMutex layers_mutex_;
  LayerTidier tidier_ GUARDED_BY(layers_mutex_){rocks_, stacks_};
  // Whether the tidier is on a round of the stacks, and whether it must go round again.
  bool is_on_round_ GUARDED_BY(layers_mutex_) = false;
  bool needs_round_ GUARDED_BY(layers_mutex_) = true;

  mutable Mutex read_high_mutex_;
  mutable std::set<std::string> read_high_ GUARDED_BY(read_high_mutex_);

  // Since `tidy` last flushed.
  std::atomic<std::uint64_t> erased_bytes_ = 0;
  int givings_back_ = 0;
};

}  // namespace

std::unique_ptr<Engine> open_disk_engine(const DiskOptions& options) {
  return std::make_unique<DiskEngine>(options);
}

}  // namespace sandglass
