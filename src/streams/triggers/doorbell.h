#pragma once

#include <atomic>
#include <memory>

#include "base/mutex.h"
#include "storage/background_job.h"

namespace sandglass::streams {

// Lets another thread wake a sandbox's jobs without knowing whether the sandbox still exists.
// Thread-safe.
class Doorbell {
 public:
  explicit Doorbell(Waker& waker) : waker_{&waker} {}
  // One that also rings `outer`, so that its owner can tell which of many has rung.
  explicit Doorbell(std::shared_ptr<Doorbell> outer) : outer_{std::move(outer)} {}

  void ring() {
    has_rung_ = true;
    if (outer_) return outer_->ring();
    const Lock lock{mutex_};
    if (waker_ != nullptr) waker_->wake_jobs();
  }

  // Whether it has rung since the last call.
  bool answer() { return has_rung_ && has_rung_.exchange(false); }

  // The waker is not used once this returns.
  void disconnect() {
    const Lock lock{mutex_};
    waker_ = nullptr;
  }

 private:
  const std::shared_ptr<Doorbell> outer_;
  std::atomic<bool> has_rung_ = false;
  Mutex mutex_;
  Waker* waker_ GUARDED_BY(mutex_) = nullptr;
};

using DoorbellRef = std::shared_ptr<Doorbell>;

}  // namespace sandglass::streams
