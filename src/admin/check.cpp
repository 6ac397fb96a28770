#include "admin/check.h"

#include "access/principals.h"
#include "backup/backups.h"
#include "backup/recovery_window.h"
#include "backup/transfers/transfer.h"
#include "base/text.h"
#include "lifecycle/saved_snapshot.h"
#include "replication/check.h"
#include "replication/holds.h"
#include "storage/check/check_database.h"
#include "storage/check/check_table.h"
#include "storage/table_copy.h"
#include "streams/kinesis/destination.h"
#include "streams/stream.h"
#include "streams/triggers/trigger.h"

namespace sandglass {
namespace {

void check_snapshots(const Store& store) {
  for (const SavedSnapshot& snapshot : list_snapshots(store)) snapshot.copies(store);
}

void check_principals(const Store& store) { access::stored_users(store); }

void check_triggers(const Store& store) {
  store.read_records(streams::Trigger::kRecordKind, [](std::string_view, std::string_view text) {
    streams::decode_trigger(text);
  });
}

// Without its hold, a reader of the change log silently gets no more changes.
void check_readers(const Table& table, CheckReport& report) {
  const DefinitionRef definition = table.definition();
  const TableProgress progress = table.progress();
  const auto require_hold = [&](std::string_view name) {
    if (progress.holds.contains(name)) return;
    report.add(describe_stored_table(*definition), concat("the hold ", name, " is missing"));
  };
  if (definition->role != TableRole::Listed) return;
  for (const StreamDefinition& stream : definition->streams) {
    require_hold(streams::hold_name(stream));
  }
  if (const KinesisDestination* destination = definition->live_destination()) {
    require_hold(streams::hold_name(*destination));
  }
  if (definition->recovery) require_hold(backup::kRecoveryHold);
  if (!definition->replicates()) return;
  require_hold(replication::kTombstoneHold);
  for (const std::string& region : definition->replica->regions) {
    if (!definition->replica->strong && region != definition->region) {
      require_hold(replication::replica_hold(region));
    }
  }
}

void check_sandbox(Database& database, const SavedSandbox& saved, CheckReport& report) {
  const Clock clock{Clock::State{saved.clock_offset}};
  const LiveSettings settings{Settings{}};
  NoWaker waker;
  const Store store{database, saved, clock, settings, waker};
  report.counts.records += store.all_records().size();
  for (const TableRef& table : saved.tables) check_readers(*table, report);
  for (const auto check : {
           check_table_copies,
           check_snapshots,
           check_principals,
           check_triggers,
           backup::check_backups,
           backup::check_transfers,
           replication::check_replicas,
       }) {
    report.attempt(concat("key ", saved.key), [&] { check(store); });
  }
}

}  // namespace

CheckReport check_stored_data(Database& database) {
  CheckReport report;
  check_database(database, report);
  report.attempt("the database", [&] {
    for (const SavedSandbox& saved : load_sandboxes(database.engine())) {
      check_sandbox(database, saved, report);
    }
  });
  return report;
}

}  // namespace sandglass
