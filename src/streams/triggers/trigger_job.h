#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/mutex.h"
#include "storage/background_job.h"
#include "streams/triggers/trigger_runner.h"

namespace sandglass::streams {

// One sandbox's triggers. No call waits for a target. Those that are not marked thread-safe are for
// the lane of the sandbox's jobs. A Delivery must outlive the job.
class TriggerJob final : public BackgroundJob {
 public:
  static constexpr std::size_t kMaxTriggers = 100;
  // Picks triggers by their ids and options.
  using Choice = FunctionRef<bool(std::uint64_t id, const TriggerOptions&)>;

  // `waker` is called from other threads as answers arrive, until `disconnect`.
  TriggerJob(Store& store, Waker& waker)
      : store_{store},
        inbox_{store.news().subscribe()},
        doorbell_{std::make_shared<Doorbell>(waker)} {}
  ~TriggerJob() override { disconnect(); }

  // Takes up the triggers that are stored, as the templates now declare them. Call it before the
  // jobs start.
  void resume(const Delivery& delivery);
  // Thread-safe.
  void disconnect() { doorbell_->disconnect(); }
  // For other jobs that call out. `disconnect` silences it for them too.
  const DoorbellRef& doorbell() const { return doorbell_; }

  std::optional<Time> next_due() override;
  void step() override;
  bool settles_with_clock() const override { return false; }
  void renew(Renewal& renewal) override;
  void follow_return(Txn& txn, const ClockReturn& back) override;

  // Throws std::invalid_argument, saying why.
  TriggerStatus add(TriggerOptions options, const Delivery& delivery);
  // Adds the declared triggers that the region lacks, once after each start, reset or restore. It
  // is cheap after that. Call it from any thread that is inside the sandbox's gate.
  void deploy(const Delivery& delivery, std::string_view region, std::string_view stored_region);
  // Says how many there were. No event is begun for them once it returns.
  std::size_t remove(Choice is_unwanted);

  // These are thread-safe. The list has the oldest first.
  bool empty() const { return runners()->empty(); }
  std::vector<TriggerStatus> list() const;
  std::vector<TriggerStatus> list(Choice is_chosen) const;
  // Hurries the triggers as TriggerRunner's methods of these names do.
  void retry_now() const;
  void close_windows(Choice is_chosen) const;

 private:
  using Runners = std::vector<std::shared_ptr<TriggerRunner>>;

  std::shared_ptr<const Runners> runners() const;
  bool is_deployed_in(std::string_view stored_region) const;
  TriggerStatus start(TriggerOptions options, FeedPosition position, const Delivery& delivery);
  Runners make_runners(std::vector<Trigger> triggers);
  void replace_runners(Runners runners);

  Store& store_;
  TableNews::Inbox& inbox_;
  const DoorbellRef doorbell_;
  // It is held while a trigger is added or removed. It guards the
  // next two, except in a renewal, during which nothing else runs.
  WorkMutex change_mutex_;
  // Null until the server has lent one.
  const Delivery* delivery_ = nullptr;
  std::uint64_t last_id_ = 0;
  // Where in `runners_` the next step starts looking, so that all get their turn.
  std::size_t next_runner_ = 0;
  mutable Mutex mutex_;
  // Never null. A change replaces it.
  std::shared_ptr<const Runners> runners_ GUARDED_BY(mutex_) = std::make_shared<const Runners>();
  std::set<std::string, std::less<>> deployed_regions_ GUARDED_BY(mutex_);
};

}  // namespace sandglass::streams
