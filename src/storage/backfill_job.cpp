#include "storage/backfill_job.h"

#include <algorithm>

#include "storage/upkeep_draft.h"

namespace sandglass {
namespace {

std::optional<Time> backfill_due(const TableRef& table) {
  if (table->definition()->role == TableRole::Dropped) return std::nullopt;
  return table->progress().backfilling() ? std::optional{Time{}} : std::nullopt;
}

}  // namespace

BackfillJob::BackfillJob(Store& store) : store_{store}, agenda_{store, backfill_due} {}

void BackfillJob::step() {
  agenda_.for_each_due([&](const TableRef& table) {
    store_.commit(table, Cause::User,
                  [](TableDraft& draft) { UpkeepDraft{draft}.continue_backfill(); });
  });
}

std::string BackfillJob::snapshot_obstacle() {
  const bool restamping = std::ranges::any_of(store_.catalog().listed(), [](const TableRef& table) {
    return table->progress().restamp.has_value();
  });
  return restamping ? "its clock is still returning to real time" : "";
}

}  // namespace sandglass
