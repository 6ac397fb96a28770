#include "backup/backups.h"

#include <algorithm>
#include <map>

#include "backup/record_codec.h"
#include "backup/recovery_window.h"
#include "backup/resource_id.h"
#include "backup/restore.h"
#include "base/text.h"
#include "storage/sharing_draft.h"
#include "storage/table_copy.h"

namespace sandglass::backup {
namespace {

constexpr std::string_view kUserKind = "backup";
constexpr std::string_view kSystemKind = "system-backup";
constexpr Duration kSystemLifetime = std::chrono::days{35};

std::string record_name(std::string_view region, std::string_view table, std::string_view id) {
  return concat(id, '/', table, '/', region);
}

std::string record_name(const Backup& backup) {
  return record_name(backup.source.region, backup.source.name, backup.id);
}

// Whether the record's name leaves it possible that `query` wants it.
bool may_match(std::string_view name, const BackupQuery& query) {
  const std::size_t table_start = name.find('/') + 1;
  const std::size_t table_end = name.find('/', table_start);
  return (!query.region || name.substr(table_end + 1) == *query.region) &&
         (!query.table || name.substr(table_start, table_end - table_start) == *query.table);
}

std::string_view record_kind(const Backup& backup) {
  return backup.expires_at ? kSystemKind : kUserKind;
}

// Backups are listed by id, so ids must rise even after the clock has gone back.
Time next_id_time(const Store& store, Time created_at) {
  Time time = created_at;
  for (const std::string_view kind : {kUserKind, kSystemKind}) {
    store.read_records(kind, [&](std::string_view name, std::string_view) {
      const Time taken = time_in_id(name).value();
      if (taken > created_at) time = std::max<Time>(time, taken + std::chrono::milliseconds{1});
    });
  }
  return time;
}

bool has_expired(const Store& store, const Backup& backup) {
  return backup.expires_at && *backup.expires_at <= store.clock().now();
}

Backup backup_of(const TableDraft& table, std::string_view name) {
  return {.name = std::string{name},
          .created_at = std::chrono::floor<std::chrono::milliseconds>(table.now()),
          .source = table.definition(),
          .totals = table.progress().totals};
}

void save(Txn& txn, const Backup& backup) {
  txn.put_record(record_kind(backup), record_name(backup), encode_backup(backup));
}

void start(const Store& store, Txn& txn, TableDraft& table, Backup& backup) {
  TableDraft& items = txn.create(backup.source.hidden_copy());
  backup.items = items.definition().id;
  begin_filling(items);
  SharingDraft{items}.share_items(*table.table());
  end_filling(store, items);
  save(txn, backup);
}

}  // namespace

Backup create_backup(const Store& store, Txn& txn, TableDraft& table, std::string_view name) {
  Backup backup = backup_of(table, name);
  backup.id = new_resource_id(next_id_time(store, backup.created_at));
  start(store, txn, table, backup);
  return backup;
}

void back_up_deleted_table(const Store& store, Txn& txn, TableDraft& table) {
  if (!table.definition().recovery) return;
  Backup backup = backup_of(table, concat(table.definition().name, "$DeletedTableBackup"));
  backup.id = resource_id(next_id_time(store, backup.created_at), 0);
  // On a frozen clock, one name can be deleted twice in the same millisecond.
  if (store.record(kSystemKind, record_name(backup))) {
    backup.created_at += std::chrono::milliseconds{1};
    backup.id = resource_id(backup.created_at, 0);
  }
  backup.expires_at = backup.created_at + kSystemLifetime;
  start(store, txn, table, backup);
  disable_recovery(table);
}

void delete_backup(Txn& txn, const Backup& backup, TableDraft& items) {
  txn.erase_record(record_kind(backup), record_name(backup));
  items.alter().role = TableRole::Dropped;
}

void renew_backups(Renewal& renewal) {
  for (const Record& record : renewal.records) {
    if (record.kind != kUserKind && record.kind != kSystemKind) continue;
    Backup backup = decode_backup(record.value);
    if (const TableDraft* items = renewal.successor(backup.items)) {
      backup.items = items->definition().id;
      save(renewal.txn, backup);
    }
  }
}

void return_backups(const Store& store, Txn& txn, const ClockReturn& back) {
  for (const std::string_view kind : {kUserKind, kSystemKind}) {
    store.read_records(kind, [&](std::string_view, std::string_view stored) {
      Backup backup = decode_backup(stored);
      if (backup.created_at <= back.to) return;
      backup.created_at = std::chrono::floor<std::chrono::milliseconds>(back.to);
      if (backup.expires_at) backup.expires_at = backup.created_at + kSystemLifetime;
      back.apply(backup.source);
      save(txn, backup);
    });
  }
}

std::optional<Backup> find_backup(const Store& store, std::string_view region,
                                  std::string_view table, std::string_view id) {
  for (const std::string_view kind : {kUserKind, kSystemKind}) {
    const std::optional<std::string> stored = store.record(kind, record_name(region, table, id));
    if (!stored) continue;
    Backup backup = decode_backup(*stored);
    if (!has_expired(store, backup)) return backup;
  }
  return std::nullopt;
}

std::vector<Backup> list_backups(const Store& store, const BackupQuery& query) {
  const std::string after = query.after_id.empty() ? ""
                                                   : record_name(query.region.value_or(""),
                                                                 query.after_table, query.after_id);
  std::map<std::string, Backup> by_name;
  const auto gather = [&](std::string_view kind) {
    std::size_t room = query.limit;
    store.read_records(kind, [&](std::string_view name, std::string_view stored) {
      if (room == 0 || name <= after || !may_match(name, query)) return;
      Backup backup = decode_backup(stored);
      if (has_expired(store, backup) || backup.created_at < query.created_from ||
          backup.created_at >= query.created_before) {
        return;
      }
      by_name.emplace(name, std::move(backup));
      --room;
    });
  };
  if (query.user_backups) gather(kUserKind);
  if (query.system_backups) gather(kSystemKind);
  std::vector<Backup> backups;
  for (auto& [name, backup] : by_name) {
    if (backups.size() < query.limit) backups.push_back(std::move(backup));
  }
  return backups;
}

bool is_being_created(const Store& store, const Backup& backup) {
  const TableRef items = store.catalog().find(backup.items);
  return items && items->definition()->transition.at(store.clock().now()) == Status::Creating;
}

bool is_being_restored(const Store& store, const Backup& backup) {
  return std::ranges::any_of(restores_under_way(store), [&](const RestoreOrigin& origin) {
    return record_name(origin.region, origin.table, origin.backup_id) == record_name(backup);
  });
}

std::optional<Time> next_backup_expiry(const Store& store) {
  std::optional<Time> due;
  // They expire in the order of their ids, so only the first is decoded.
  store.read_records(kSystemKind, [&](std::string_view, std::string_view stored) {
    if (!due) due = decode_backup(stored).expires_at;
  });
  return due;
}

void delete_expired_backups(Store& store) {
  std::vector<Backup> expired;
  bool more = true;
  store.read_records(kSystemKind, [&](std::string_view, std::string_view stored) {
    if (!more) return;
    Backup backup = decode_backup(stored);
    more = has_expired(store, backup);
    if (more) expired.push_back(std::move(backup));
  });
  for (const Backup& backup : expired) {
    const TableRef items = store.catalog().find(backup.items);
    if (!items) throw StorageError{concat("the items of backup ", backup.name, " are missing")};
    store.commit({&items, 1}, Cause::User,
                 [&](Txn& txn) { delete_backup(txn, backup, txn[items]); });
  }
}

void check_backups(const Store& store) {
  for (const std::string_view kind : {kUserKind, kSystemKind}) {
    store.read_records(kind, [&](std::string_view, std::string_view stored) {
      const Backup backup = decode_backup(stored);
      const TableRef items = store.catalog().find(backup.items);
      if (!items ||
          (!items->definition()->being_filled() && items->progress().totals != backup.totals)) {
        throw StorageError{concat("backup ", backup.name, " has lost items")};
      }
    });
  }
}

}  // namespace sandglass::backup
