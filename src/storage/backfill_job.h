#pragma once

#include "storage/background_job.h"
#include "storage/table_agenda.h"

namespace sandglass {

// Finishes the index and expiry backfills, and the mending of write times after the clock went
// back, that were too large for the commit that began them.
class BackfillJob final : public BackgroundJob {
 public:
  explicit BackfillJob(Store& store);

  std::optional<Time> next_due() override { return agenda_.next_due(); }
  void step() override;
  std::string snapshot_obstacle() override;

 private:
  Store& store_;
  TableAgenda agenda_;
};

}  // namespace sandglass
