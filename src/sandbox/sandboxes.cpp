#include "sandbox/sandboxes.h"

#include "base/text.h"
#include "lifecycle/seed.h"

namespace sandglass {
namespace {

constexpr std::size_t kMaxSandboxes = 50'000;
// An empty sandbox that is in use is kept until this many newer ones have been made, so that it
// still gets a fault for all sandboxes, and its counts can still be read.
constexpr std::uint64_t kKeptEmpty = 1000;
// Each new sandbox pays for looking at a few old ones, so empty ones go faster than they come.
constexpr std::size_t kLookedAtPerNew = 4;
// The engine is tidied a little late, so that one round serves many tests.
constexpr Duration kTidyDelay = std::chrono::seconds{1};

}  // namespace

Sandboxes::Sandboxes(SandboxesOptions options)
    : options_{std::move(options)},
      database_{options_.database},
      tidy_task_{Scheduler::make_task(Scheduler::make_lane(), [this] { return tidy(); })} {
  database_.engine().on_untidy([this] { scheduler_.wake(tidy_task_, kTidyDelay); });
  const Lock lock{mutex_};
  for (const SavedSandbox& saved : load_sandboxes(database_.engine())) {
    // The last process may have left work.
    scheduler_.wake(tidy_task_, kTidyDelay);
    if (saved.key == SeedItems::kSandbox) {
      SeedItems::discard(database_, saved);
    } else {
      add(saved, Clock::State{saved.clock_offset});
    }
  }
  if (options_.seed.empty()) return;
  seed_ = std::make_unique<const Seed>(database_, std::exchange(options_.seed, {}));
}

Sandboxes::~Sandboxes() { stop_background_work(); }

std::optional<Duration> Sandboxes::tidy() {
  const Engine::Tidied tidied = database_.engine().tidy();
  if (tidied.freed_memory && options_.on_memory_freed) options_.on_memory_freed();
  return tidied.again;
}

SandboxRef Sandboxes::open(std::string_view access_key) {
  if (SandboxRef found = find(access_key)) return found;

  const Lock lock{mutex_};
  const std::string_view key = key_of(access_key);
  if (const auto found = by_key_.find(key); found != by_key_.end()) return found->second.sandbox;
  free_empty(kLookedAtPerNew, kKeptEmpty);
  if (by_key_.size() >= kMaxSandboxes) free_empty(by_key_.size(), 0);
  if (by_key_.size() >= kMaxSandboxes) {
    throw validation_error(concat("This server holds ", kMaxSandboxes,
                                  " sandboxes, which is its limit: reset those that are no longer "
                                  "needed, or use one of their access keys"));
  }
  ++made_;
  return add({std::string{key}}, defaults_.clock);
}

SandboxRef Sandboxes::find(std::string_view access_key) const {
  const SharedLock lock{mutex_};
  const auto found = by_key_.find(key_of(access_key));
  if (found == by_key_.end()) return nullptr;
  found->second.last_used.store(made_, std::memory_order_relaxed);
  return found->second.sandbox;
}

std::vector<SandboxRef> Sandboxes::all() const {
  const SharedLock lock{mutex_};
  return all_locked();
}

std::string_view Sandboxes::stored_region(std::string_view caller_region) const {
  return only_region().empty() ? caller_region : only_region();
}

SandboxDefaults Sandboxes::defaults() const {
  const SharedLock lock{mutex_};
  return defaults_;
}

std::vector<SandboxRef> Sandboxes::change_defaults(FunctionRef<void(SandboxDefaults&)> change) {
  const Lock lock{mutex_};
  SandboxDefaults changed = defaults_;
  change(changed);
  defaults_ = changed;
  return all_locked();
}

std::string_view Sandboxes::key_of(std::string_view access_key) const {
  return options_.sharing == Sharing::Nothing ? access_key : kShared;
}

SandboxRef Sandboxes::add(const SavedSandbox& saved, Clock::State clock) {
  SandboxRef made = Sandbox::make(database_, scheduler_, saved, clock, defaults_.settings,
                                  options_.s3_dir, options_.delivery);
  Entry& entry = by_key_[saved.key];
  entry.sandbox = made;
  entry.last_used = made_;
  return made;
}

// Looks at the next `count` sandboxes in a round of all. Requests get their references only here,
// and background work adds nothing to an empty sandbox, so one that nobody holds stays empty.
void Sandboxes::free_empty(std::size_t count, std::uint64_t kept) {
  auto entry = by_key_.upper_bound(last_looked_at_);
  for (; count > 0 && !by_key_.empty(); --count) {
    if (entry == by_key_.end()) entry = by_key_.begin();
    last_looked_at_ = entry->first;
    const SandboxRef& sandbox = entry->second.sandbox;
    const bool is_wanted = sandbox->in_use() && made_ - entry->second.last_used < kept;
    const bool is_free = !is_wanted && sandbox.use_count() == 1 && sandbox->holds_nothing() &&
                         sandbox->clock().state() == defaults_.clock &&
                         sandbox->settings() == defaults_.settings;
    entry = is_free ? by_key_.erase(entry) : std::next(entry);
  }
}

std::vector<SandboxRef> Sandboxes::all_locked() const {
  std::vector<SandboxRef> sandboxes;
  sandboxes.reserve(by_key_.size());
  for (const auto& [key, entry] : by_key_) sandboxes.push_back(entry.sandbox);
  return sandboxes;
}

}  // namespace sandglass
