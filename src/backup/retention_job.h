#pragma once

#include "storage/background_job.h"
#include "storage/table_agenda.h"

namespace sandglass::backup {

// Trims each recovery window's log to its period, and deletes the system backups that have
// expired. Readers enforce the same limits exactly, so this only frees space.
class RetentionJob final : public BackgroundJob {
 public:
  explicit RetentionJob(Store& store);

  std::optional<Time> next_due() override;
  void step() override;
  // Windows start afresh.
  void renew(Renewal& renewal) override;
  void follow_return(Txn& txn, const ClockReturn& back) override;

 private:
  std::optional<Time> trim_due(Table& table) const;

  Store& store_;
  TableAgenda agenda_;
};

}  // namespace sandglass::backup
