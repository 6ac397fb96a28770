#include "backup/retention_job.h"

#include "backup/backups.h"
#include "backup/recovery_window.h"
#include "storage/log_holds.h"
#include "storage/oldest_held.h"

namespace sandglass::backup {
namespace {

// Changes are trimmed a little late, so that each commit frees many.
constexpr Duration kSlack = std::chrono::seconds{10};

}  // namespace

RetentionJob::RetentionJob(Store& store)
    : store_{store}, agenda_{store, [this](const TableRef& table) { return trim_due(*table); }} {}

std::optional<Time> RetentionJob::next_due() {
  return earliest(next_backup_expiry(store_), agenda_.next_due());
}

void RetentionJob::step() {
  delete_expired_backups(store_);
  agenda_.for_each_due([&](const TableRef& table) {
    store_.commit(table, Cause::User, [&](TableDraft& draft) {
      const std::optional<RecoveryDefinition>& recovery = draft.definition().recovery;
      if (!recovery) return;
      const Time oldest_kept = earliest_restorable(*recovery, draft.now());
      LogHolds{draft}.hold(kRecoveryHold, {first_change_from(store_, draft, oldest_kept)});
    });
  });
}

void RetentionJob::renew(Renewal& renewal) {
  renew_backups(renewal);
  for (const auto& [old_id, table] : renewal.successors) {
    const std::optional<RecoveryDefinition> recovery = table->definition().recovery;
    if (!recovery) continue;
    disable_recovery(*table);
    enable_recovery(*table, recovery->period_days);
  }
}

void RetentionJob::follow_return(Txn& txn, const ClockReturn& back) {
  return_backups(store_, txn, back);
}

std::optional<Time> RetentionJob::trim_due(Table& table) const {
  const DefinitionRef definition = table.definition();
  const std::optional<RecoveryDefinition>& recovery = definition->recovery;
  if (!recovery || definition->role != TableRole::Listed) return std::nullopt;
  const std::optional<Time> oldest = watch_oldest_held(store_, table, kRecoveryHold);
  if (!oldest) return std::nullopt;
  return *oldest + std::chrono::days{recovery->period_days} + kSlack;
}

}  // namespace sandglass::backup
