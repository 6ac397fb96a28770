#pragma once

#include <optional>
#include <string>

#include "base/time.h"

namespace sandglass {

class Txn;
struct ClockReturn;
struct Renewal;

// Work that one feature does for one sandbox without being asked. Its calls never overlap.
class BackgroundJob {
 public:
  BackgroundJob() = default;
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  virtual ~BackgroundJob() = default;

  // When, on the sandbox's clock, `step` next has work. It is asked again after each step, each
  // change of a definition, a record, the clock or a setting, and Table::wake_on_next_change. So
  // it must not look at every table: a TableAgenda sees to that.
  virtual std::optional<Time> next_due() = 0;
  // A bounded piece of the work that is due.
  virtual void step() = 0;
  // Whether a move of the clock waits for this job's due work.
  virtual bool settles_with_clock() const { return true; }

  // The feature's part in a reset or a snapshot restore. storage/renewal.h says who needs one.
  virtual void renew(Renewal& /*renewal*/) {}
  // The feature's part in the commit that sets the clock back and keeps the data: it mends the
  // times in its records and in its memory. Those in tables are mended without it.
  virtual void follow_return(Txn& /*txn*/, const ClockReturn& /*back*/) {}
  // A snapshot keeps items and records but no log. While that would lose something, this says what.
  virtual std::string snapshot_obstacle() { return {}; }
};

// How a store tells the background threads that there may be new work.
class Waker {
 public:
  Waker() = default;
  Waker(const Waker&) = delete;
  Waker& operator=(const Waker&) = delete;
  virtual ~Waker() = default;

  virtual void wake_sweeper(Time due) = 0;
  virtual void wake_jobs() = 0;
};

// For a store that has no background work.
class NoWaker final : public Waker {
  void wake_sweeper(Time /*due*/) override {}
  void wake_jobs() override {}
};

}  // namespace sandglass
