#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/mutex.h"
#include "lifecycle/seed_table.h"
#include "model/arn.h"
#include "sandbox/sandbox.h"
#include "sandbox/sharing.h"

namespace sandglass {
namespace access {
struct Principal;
}

namespace streams {
struct Delivery;
}

class Seed;

struct SandboxesOptions {
  DatabaseOptions database;
  Sharing sharing = Sharing::Nothing;
  ArnStyle arns;
  // The folder whose subfolders stand for S3 buckets. Empty if there is none.
  std::string s3_dir;
  // As the flags give them.
  Settings settings;
  // It outlives the sandboxes. Null where no template's triggers are to be deployed.
  const streams::Delivery* delivery = nullptr;
  // What each sandbox and region gets at its first use. The registry takes it out.
  std::vector<SeedTable> seed;
  // The roles of the templates' handlers, which every sandbox has.
  std::vector<std::shared_ptr<const access::Principal>> roles;
  // It is called, on a background thread, a moment after much memory has been freed.
  std::function<void()> on_memory_freed;
};

// What a sandbox that is made now starts with.
struct SandboxDefaults {
  Clock::State clock;
  Settings settings;
};

// The registry of sandboxes, and the owner of the database and the scheduler. It makes a sandbox at
// the first use of its key. As it makes new ones, it frees those that hold nothing and have the
// default clock and settings, which a new one would match. Thread-safe.
class Sandboxes {
 public:
  static constexpr std::string_view kShared = kSharedName;

  // Throws StorageError if the data cannot be opened.
  explicit Sandboxes(SandboxesOptions options);
  Sandboxes(const Sandboxes&) = delete;
  Sandboxes& operator=(const Sandboxes&) = delete;
  ~Sandboxes();

  // Tests leave this out, and drive the jobs themselves.
  void start_background_work() { scheduler_.start(); }
  void stop_background_work() { scheduler_.stop(); }
  Scheduler& scheduler() { return scheduler_; }

  const SandboxesOptions& options() const { return options_; }
  // Null if there is none.
  const Seed* seed() const { return seed_.get(); }

  // Gives the key's sandbox, making it if there is none. A sandbox is not freed while a reference
  // to it is held, and no reference may outlive the registry. Throws if there are too many.
  SandboxRef open(std::string_view access_key);
  // Null if the key has no sandbox.
  SandboxRef find(std::string_view access_key) const;
  // In key order.
  std::vector<SandboxRef> all() const;
  // The region under which a caller's tables are filed.
  std::string_view stored_region(std::string_view caller_region) const;
  // The region under which all tables are filed, or empty text if each caller's is its own.
  std::string_view only_region() const {
    return options_.sharing == Sharing::SandboxAndRegion ? kShared : std::string_view{};
  }

  SandboxDefaults defaults() const;
  // Gives the sandboxes that were made before the change. If `change` throws, nothing changes.
  std::vector<SandboxRef> change_defaults(FunctionRef<void(SandboxDefaults&)> change);

 private:
  struct Entry {
    SandboxRef sandbox;
    // What `made_` was when it was last looked up.
    mutable std::atomic<std::uint64_t> last_used = 0;
  };

  std::optional<Duration> tidy();
  std::string_view key_of(std::string_view access_key) const;
  SandboxRef add(const SavedSandbox& saved, Clock::State clock) REQUIRES(mutex_);
  void free_empty(std::size_t count, std::uint64_t kept) REQUIRES(mutex_);
  std::vector<SandboxRef> all_locked() const REQUIRES_SHARED(mutex_);

  SandboxesOptions options_;
  Database database_;
  Scheduler scheduler_;
  Scheduler::TaskRef tidy_task_;
  std::unique_ptr<const Seed> seed_;

  mutable SharedMutex mutex_;
  SandboxDefaults defaults_ GUARDED_BY(mutex_){.settings = options_.settings};
  std::map<std::string, Entry, std::less<>> by_key_ GUARDED_BY(mutex_);
  std::uint64_t made_ GUARDED_BY(mutex_) = 0;
  std::string last_looked_at_ GUARDED_BY(mutex_);
};

}  // namespace sandglass
