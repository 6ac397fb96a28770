#pragma once

#include "storage/background_job.h"
#include "storage/table_agenda.h"

// The end of a table or an index: the one place where every feature hears of it.
namespace sandglass {

// Closes what depends on the table, and drops it. Its stream stays readable.
void drop_table(Store& store, const TableRef& table);

// In format 1, a table that was made at the clock's last second reads as being filled. This ends
// that state for each table that no copy or import is filling.
void end_idle_fillings(Store& store);

// Drops the tables and indexes that have been DELETING for `transition-delay`.
class DeletionJob final : public BackgroundJob {
 public:
  explicit DeletionJob(Store& store);

  std::optional<Time> next_due() override { return agenda_.next_due(); }
  void step() override;

 private:
  Store& store_;
  TableAgenda agenda_;
};

}  // namespace sandglass
