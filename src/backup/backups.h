#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/clock_return.h"
#include "storage/renewal.h"
#include "storage/store.h"

// A backup is a record, and a hidden table that holds a copy of the items. What makes one needs
// Store::change_catalog.
namespace sandglass::backup {

struct Backup {
  std::string id;
  std::string name;
  Time created_at;
  // Only a system backup has one.
  std::optional<Time> expires_at;
  // The table as it was.
  TableDefinition source;
  Totals totals;
  // The table that holds the items.
  TableId items = 0;
};

// Which backups to list. By default, the oldest of any region and table.
struct BackupQuery {
  std::optional<std::string_view> region;
  std::optional<std::string_view> table;
  bool user_backups = true;
  bool system_backups = true;
  Time created_from;
  Time created_before = Time::max();
  // The listing resumes after this backup of `region`, which need not exist any more.
  std::string_view after_table;
  std::string_view after_id;
  std::size_t limit = 1;
};

Backup create_backup(const Store& store, Txn& txn, TableDraft& table, std::string_view name);
// Call it in the commit that deletes a table. If recovery was on, it leaves a system backup.
void back_up_deleted_table(const Store& store, Txn& txn, TableDraft& table);
// `txn` has locked the backup's items.
void delete_backup(Txn& txn, const Backup& backup, TableDraft& items);
// Points the backups that a snapshot brings back at their new tables.
void renew_backups(Renewal& renewal);
// Mends their times in the commit that sets the clock back. Their ids stay.
void return_backups(const Store& store, Txn& txn, const ClockReturn& back);

// These leave out what has expired.
std::optional<Backup> find_backup(const Store& store, std::string_view region,
                                  std::string_view table, std::string_view id);
// Oldest first. It decodes few records beyond those that it gives.
std::vector<Backup> list_backups(const Store& store, const BackupQuery& query);

bool is_being_created(const Store& store, const Backup& backup);
bool is_being_restored(const Store& store, const Backup& backup);

std::optional<Time> next_backup_expiry(const Store& store);
void delete_expired_backups(Store& store);

// Throws StorageError if a backup is damaged, or has lost its items.
void check_backups(const Store& store);

}  // namespace sandglass::backup
