#pragma once

#include "storage/background_job.h"
#include "storage/table_agenda.h"

namespace sandglass::streams {

// Moves each stream's hold past the records that are over 24 hours old, and forgets a stream 24
// hours after it closed. Readers enforce the same limits exactly, so this only frees space.
class RetentionJob final : public BackgroundJob {
 public:
  explicit RetentionJob(Store& store);

  std::optional<Time> next_due() override { return agenda_.next_due(); }
  void step() override;

 private:
  std::optional<Time> due_for(Table& table) const;
  void trim(TableDraft& table) const;

  Store& store_;
  TableAgenda agenda_;
};

}  // namespace sandglass::streams
