#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/mutex.h"
#include "core/request_tokens.h"
#include "core/scope.h"
#include "faults/faults.h"
#include "model/clock.h"
#include "model/settings.h"
#include "sandbox/gate.h"
#include "sandbox/scheduler.h"
#include "storage/background_job.h"
#include "storage/store.h"

namespace sandglass {
namespace access {
class Guard;
}

namespace capacity {
class Meter;
}

namespace streams {
class TriggerJob;
struct Delivery;
}  // namespace streams

namespace replication {
class Network;
}

class Sandbox;
using SandboxRef = std::shared_ptr<Sandbox>;

// What one access key sees: its tables in every region, its clock, settings and faults.
// Thread-safe.
class Sandbox final : public core::Host, private Waker {
 public:
  // Takes up what `saved` holds. The database and the scheduler must outlive the sandbox.
  static SandboxRef make(Database& database, Scheduler& scheduler, const SavedSandbox& saved,
                         Clock::State clock, const Settings& settings, const std::string& s3_dir,
                         const streams::Delivery* delivery);
  ~Sandbox() override;

  const std::string& key() const { return store_.sandbox(); }
  Store& store() override { return store_; }
  core::RequestTokens& request_tokens() override { return request_tokens_; }
  void commit_writes(std::span<const TableRef> tables, FunctionRef<void(Txn&)> work) override;
  void require_current(const TableDefinition& table) override;
  replication::Network& network() { return *network_; }
  streams::TriggerJob& triggers() { return *triggers_; }
  const Clock& clock() const { return clock_; }
  Settings settings() const { return settings_.get(); }
  // Made on first use.
  access::Guard& guard();
  faults::Faults& faults() { return faults_; }
  capacity::Meter& meter() { return *meter_; }
  // Each API request is inside while it runs. It is closed to replace or save all tables at once.
  Gate& gate() { return gate_; }
  // From the first API call or change until a reset. Merely looking at a sandbox does not count.
  bool in_use() const { return in_use_; }
  void set_in_use(bool in_use) { in_use_ = in_use; }

  // Whether it has no table, backup, snapshot, trigger or other record, and no fault or outage.
  bool holds_nothing() const;

  // Stores the result and has the background work look again. The clock of a sandbox with tables
  // goes back only by renew.h and clock_return.h. If it throws, the clock is as it was.
  void change_clock(FunctionRef<void(Clock&)> change);
  void change_settings(FunctionRef<void(Settings&)> change);
  void change_network(FunctionRef<void(replication::Network&)> change);

  // The lane in which its jobs run. The calls below, and all of admin/, are made only from a step
  // in this lane, or where the scheduler was never started.
  const Scheduler::LaneRef& jobs_lane() const { return jobs_lane_; }
  // Does a bounded part of the work that a move of the clock waits for, and says whether all of it
  // is done.
  bool settle_step();
  // Runs one step of each job that is due, and says whether there was any.
  bool run_due_jobs() { return run_jobs(false).ran; }
  // The same, of the jobs that a move of the clock waits for.
  bool run_settling_jobs() { return run_jobs(true).ran; }
  std::span<const std::unique_ptr<BackgroundJob>> jobs() const { return jobs_; }

  // Resets and snapshot calls take many steps, and go one at a time. A turn lasts while it is kept.
  // This gives null while another is.
  using Turn = std::shared_ptr<const bool>;
  Turn take_turn();

 private:
  // What one round of the jobs came to.
  struct Round {
    bool ran = false;
    std::optional<Time> next_due;
  };

  Sandbox(Database& database, Scheduler& scheduler, const SavedSandbox& saved, Clock::State clock,
          const Settings& settings, const std::string& s3_dir, const streams::Delivery* delivery);

  void wake_sweeper(Time due) override;
  void wake_jobs() override;
  void have_jobs_look_again();

  Round run_jobs(bool only_settling);
  std::optional<Time> run_sweeper();
  std::optional<Duration> wait_for(std::optional<Time> due) const;

  Scheduler& scheduler_;
  // It is held while the clock is moved and the move is stored.
  WorkMutex clock_change_mutex_;
  Clock clock_;
  LiveSettings settings_;
  Store store_;
  std::once_flag guard_made_;
  std::unique_ptr<access::Guard> guard_;
  faults::Faults faults_;
  Gate gate_;
  std::atomic<bool> in_use_ = false;
  Turn::weak_type turn_;
  core::RequestTokens request_tokens_{store_};
  std::unique_ptr<capacity::Meter> meter_;
  std::unique_ptr<replication::Network> network_;
  std::vector<std::unique_ptr<BackgroundJob>> jobs_;
  // One of `jobs_`.
  streams::TriggerJob* triggers_ = nullptr;
  Scheduler::LaneRef jobs_lane_ = Scheduler::make_lane();
  Scheduler::TaskRef jobs_task_;
  // Expiry has a lane of its own, so that a long restore does not delay it.
  Scheduler::TaskRef sweeper_task_;
};

}  // namespace sandglass
