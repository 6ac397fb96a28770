#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/mutex.h"
#include "streams/triggers/lane.h"

namespace sandglass::streams {

enum class TriggerState : std::uint8_t { Idle, Delivering, Retrying, NoStream };

struct TriggerStatus {
  Trigger trigger;
  TriggerState state = TriggerState::Idle;
  // Records not yet delivered, filtered out or dropped.
  std::uint64_t backlog = 0;
};

// Delivers one trigger's records through its lanes, in steps that never wait for the target. It has
// lanes and connections only while it has a backlog. Destroying it abandons the events in flight,
// which count as neither delivered nor failed.
class TriggerRunner {
 public:
  // Throws std::invalid_argument for a bad filter. The references must outlive the runner.
  TriggerRunner(Store& store, const Delivery& delivery, DoorbellRef doorbell, Trigger trigger);

  // These two are for the lane of the sandbox's jobs, and mean what a BackgroundJob's do.
  std::optional<Time> next_due();
  void step();
  // `next_due` gives its last answer again until this is called, a step is taken or a target
  // answers. For the lane of the sandbox's jobs.
  void note_news() { is_due_known_ = false; }
  // For the lane of the sandbox's jobs, once the clock has gone back.
  void follow_return(const ClockReturn& back);

  // These two never change. Thread-safe.
  std::uint64_t id() const { return trigger_.id; }
  const TriggerOptions& options() const { return trigger_.options; }

  // Cuts short the wait before a retry. Thread-safe.
  void retry_now();
  // Has no window wait for the records that there are now. Thread-safe.
  void close_windows();
  // As far as it is stored. Thread-safe.
  TriggerStatus status() const;

 private:
  // Where the position can move without any record being read, and else what there is to read.
  struct Outlook {
    FeedPosition position;
    std::optional<Lane::Scene> scene;
  };

  std::optional<Time> work_out_due();
  Outlook look_ahead() const;
  void open_lanes(const FeedPart& part);
  void step_a_lane(const Lane::Scene& scene);
  void take_in(const Lane::Report& report, Time now);
  void note_failure(const DeliveryError& error);
  void move_to(const FeedPosition& position);
  void follow_lanes();
  void save();
  Trigger saved() const;

  Store& store_;
  const Delivery& delivery_;
  const DoorbellRef doorbell_;
  const EventFilter filter_;
  // It runs ahead of `saved_` only while a commit fails. Its options never change.
  Trigger trigger_;
  bool is_saved_ = true;
  bool is_due_known_ = false;
  std::optional<Time> due_;
  std::vector<Lane> lanes_;
  // Where in `lanes_` the next step starts looking, so that all get their turn.
  std::size_t next_lane_ = 0;
  // Only pauses, after a step has failed.
  Courier rest_;
  bool warned_of_ignored_failures_ = false;
  std::atomic<bool> hurried_ = false;

  mutable Mutex mutex_;
  Trigger saved_ GUARDED_BY(mutex_);
  bool retrying_ GUARDED_BY(mutex_) = false;
  FeedPosition windows_closed_before_ GUARDED_BY(mutex_);
};

}  // namespace sandglass::streams
