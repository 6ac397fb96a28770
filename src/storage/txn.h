#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "storage/commit_terms.h"
#include "storage/table_draft.h"
#include "storage/write_set.h"

namespace sandglass {

class Store;

// One commit in the making: all of it is written, or none. Get one from Store::commit.
class Txn {
 public:
  // Read after the tables were locked.
  Time now() const { return terms_.now; }

  // `table` was named to the commit, or created by it.
  TableDraft& operator[](const TableRef& table);
  // Gives the table its id, sandbox, uuid and creation time, and its indexes their ids. Only in
  // Store::change_catalog.
  TableDraft& create(TableDefinition definition);

  // A feature's own state, such as a trigger or a backup, by kind and name within the sandbox.
  void put_record(std::string_view kind, std::string_view name, std::string_view value);
  void erase_record(std::string_view kind, std::string_view name);

  // A transaction's receipt, which goes when its table does. A put needs that table to be locked.
  void put_receipt(TableId table, std::string_view name, std::string_view value);
  void erase_receipt(TableId table, std::string_view name);

  // For the commit that sets the clock back: takes the clock's time, even where that is before a
  // table's last commit, and stores its offset. Each table must be new, going, or given
  // UpkeepDraft::follow_return.
  void follow_clock();

  // Runs once the commit is written, with its tables still locked. It must not throw, nor read a
  // record.
  void after_commit(std::function<void()> action);

 private:
  friend class Store;

  Txn(Store& store, std::span<const TableRef> tables, Cause cause, bool may_list);
  TableDraft& add_draft(const TableRef& table, bool is_new);
  TableDraft* find_draft(const Table& table) const;
  void require_free_names() const;
  void stage_drafts();
  void finish();

  Store& store_;
  bool may_list_;
  bool changed_records_ = false;
  // Declared before the locks, so that the tables outlive them.
  std::vector<TableRef> tables_;
  std::vector<std::unique_lock<WorkMutex>> locks_;
  CommitTerms terms_;
  // By rising id, as the tables are.
  std::vector<std::unique_ptr<TableDraft>> drafts_;
  WriteSet writes_;
  std::vector<std::function<void()>> actions_;
};

}  // namespace sandglass
