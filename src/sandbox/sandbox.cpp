#include "sandbox/sandbox.h"

#include "access/guard.h"
#include "backup/retention_job.h"
#include "backup/transfers/transfer_job.h"
#include "capacity/meter.h"
#include "capacity/scaling_job.h"
#include "lifecycle/table_lifecycle.h"
#include "lifecycle/unfinished_copies.h"
#include "replication/delivery.h"
#include "replication/last_writer.h"
#include "replication/replication_job.h"
#include "replication/strong_consistency.h"
#include "storage/backfill_job.h"
#include "storage/despite_failures.h"
#include "storage/table_copy.h"
#include "streams/kinesis/kinesis_job.h"
#include "streams/retention_job.h"
#include "streams/triggers/trigger_job.h"
#include "ttl/sweeper.h"
#include "ttl/write_screen.h"

namespace sandglass {
namespace {

ttl::NextArrival arrivals_in(Sandbox& sandbox) {
  return [&sandbox](const TableRef& table) {
    return replication::next_arrival(sandbox.store(), sandbox.network(), table);
  };
}

}  // namespace

Sandbox::Sandbox(Database& database, Scheduler& scheduler, const SavedSandbox& saved,
                 Clock::State clock, const Settings& settings, const std::string& s3_dir,
                 const streams::Delivery* delivery)
    : scheduler_{scheduler},
      clock_{clock},
      settings_{settings},
      store_{database, saved, clock_, settings_, *this},
      meter_{std::make_unique<capacity::Meter>(store_)},
      network_{std::make_unique<replication::Network>(*meter_)} {
  jobs_.push_back(std::make_unique<BackfillJob>(store_));
  jobs_.push_back(std::make_unique<DeletionJob>(store_));
  jobs_.push_back(std::make_unique<streams::RetentionJob>(store_));
  jobs_.push_back(std::make_unique<backup::RetentionJob>(store_));
  jobs_.push_back(std::make_unique<TableCopyJob>(store_, replication::accept_copy));
  jobs_.push_back(std::make_unique<backup::TransferJob>(store_, s3_dir, ttl::screen_item, *meter_));
  jobs_.push_back(std::make_unique<replication::ReplicationJob>(store_, *network_));
  jobs_.push_back(std::make_unique<capacity::ScalingJob>(store_, *meter_));
  auto triggers = std::make_unique<streams::TriggerJob>(store_, static_cast<Waker&>(*this));
  triggers_ = triggers.get();
  jobs_.push_back(std::move(triggers));
  jobs_.push_back(std::make_unique<streams::KinesisJob>(store_, delivery, triggers_->doorbell()));
}

SandboxRef Sandbox::make(Database& database, Scheduler& scheduler, const SavedSandbox& saved,
                         Clock::State clock, const Settings& settings, const std::string& s3_dir,
                         const streams::Delivery* delivery) {
  SandboxRef made{new Sandbox{database, scheduler, saved, clock, settings, s3_dir, delivery}};
  // A task keeps the sandbox alive only while a step runs. `run` says when it is next due.
  const auto task = [&](Scheduler::LaneRef lane, auto run) {
    return Scheduler::make_task(std::move(lane), [weak = std::weak_ptr{made}, run] {
      const SandboxRef sandbox = weak.lock();
      return sandbox ? sandbox->wait_for(run(*sandbox)) : std::nullopt;
    });
  };
  made->jobs_task_ =
      task(made->jobs_lane_, [](Sandbox& sandbox) { return sandbox.run_jobs(false).next_due; });
  made->sweeper_task_ = task(Scheduler::make_lane(), std::mem_fn(&Sandbox::run_sweeper));

  if (saved.tables.empty()) return made;
  made->in_use_ = true;
  discard_unfinished_copies(made->store_);
  end_idle_fillings(made->store_);
  made->wake_sweeper(Time{});
  made->wake_jobs();
  return made;
}

Sandbox::~Sandbox() {
  triggers_->disconnect();
  scheduler_.cancel(jobs_task_);
  scheduler_.cancel(sweeper_task_);
}

access::Guard& Sandbox::guard() {
  std::call_once(guard_made_, [this] { guard_ = std::make_unique<access::Guard>(); });
  return *guard_;
}

bool Sandbox::holds_nothing() const {
  if (!faults_.empty() || !store_.empty()) return false;
  const replication::Outages outages = network_->outages();
  return !outages.paused && outages.cut_off.empty();
}

void Sandbox::commit_writes(std::span<const TableRef> tables, FunctionRef<void(Txn&)> work) {
  replication::commit_writes(store_, *network_, tables, [&](Txn& txn) {
    work(txn);
    ttl::screen_writes(store_, txn, tables);
  });
}

void Sandbox::require_current(const TableDefinition& table) {
  replication::require_current(store_, *network_, table);
}

void Sandbox::change_clock(FunctionRef<void(Clock&)> change) {
  const Lock lock{clock_change_mutex_};
  const Clock::State before = clock_.state();
  try {
    change(clock_);
    store_.save_clock();
  } catch (...) {
    clock_.restore(before);
    throw;
  }
  wake_sweeper(Time{});
  wake_jobs();
}

void Sandbox::change_settings(FunctionRef<void(Settings&)> change) {
  settings_.update(change);
  const Settings settings = settings_.get();
  if (std::max(settings.read_lag, settings.index_lag) == Duration{}) store_.forget_past();
  for (const TableRef& table : store_.catalog().listed()) table->forget_expiry_due();
  wake_sweeper(Time{});
  have_jobs_look_again();
}

void Sandbox::change_network(FunctionRef<void(replication::Network&)> change) {
  change(*network_);
  have_jobs_look_again();
}

bool Sandbox::settle_step() {
  const bool ran_jobs = run_settling_jobs();
  const ttl::SweepResult swept =
      ttl::sweep_batch(store_, ttl::Sweep::WithoutGrace, arrivals_in(*this), meter_.get());
  return !ran_jobs && swept.deleted == 0 && !swept.more;
}

Sandbox::Turn Sandbox::take_turn() {
  if (!turn_.expired()) return nullptr;
  Turn turn = std::make_shared<const bool>();
  turn_ = turn;
  return turn;
}

void Sandbox::wake_sweeper(Time due) {
  if (const auto delay = wait_for(due)) scheduler_.wake(sweeper_task_, *delay);
}

void Sandbox::wake_jobs() { scheduler_.wake(jobs_task_); }

void Sandbox::have_jobs_look_again() {
  store_.news().post_all();
  wake_jobs();
}

Sandbox::Round Sandbox::run_jobs(bool only_settling) {
  Round round;
  try {
    for_each_despite_failures(jobs_, [&](const auto& job) {
      if (only_settling && !job->settles_with_clock()) return;
      const std::optional<Time> due = job->next_due();
      if (due && *due <= clock_.now()) {
        job->step();
        round.ran = true;
      }
      round.next_due = earliest(round.next_due, due);
    });
  } catch (const std::exception&) {
    // The jobs that did not fail keep their pace.
    if (const auto delay = wait_for(round.next_due)) scheduler_.wake(jobs_task_, *delay);
    throw;
  }
  return round;
}

std::optional<Time> Sandbox::run_sweeper() {
  ttl::Sweeper sweeper{store_, arrivals_in(*this), meter_.get()};
  sweeper.step();
  return sweeper.next_due();
}

std::optional<Duration> Sandbox::wait_for(std::optional<Time> due) const {
  return due ? clock_.real_time_until(*due) : std::nullopt;
}

}  // namespace sandglass
