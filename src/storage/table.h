#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/mutex.h"
#include "model/table_definition.h"
#include "storage/table_progress.h"
#include "storage/vector_rows.h"

namespace sandglass {

using DefinitionRef = std::shared_ptr<const TableDefinition>;

// A table in memory: its latest committed state, and its writers' lock. Thread-safe. What it gives
// may be stale at once; inside a commit, ask the Txn.
class Table {
 public:
  Table(TableDefinition definition, TableProgress progress);

  TableId id() const { return id_; }
  DefinitionRef definition() const;
  // A definition that is no older than what any view taken so far can show. A commit is written
  // before it is published, so this waits for one that is altering the table.
  DefinitionRef definition_after_writes();
  TableProgress progress() const;
  VectorIndexes vectors() const;

  // Rises, within this process, just after each commit that changes an item or the definition.
  std::uint64_t revision() const { return revision_; }
  // True the first time that it is called with `topic`, which is below 32: for warning only once.
  bool first_notice(unsigned topic) { return (noticed_.fetch_or(1U << topic) >> topic & 1U) == 0; }

  // No expiry entry is due before this. Empty if none ever is, as things stand.
  std::optional<Time> expiry_due() const;
  // Has the sweeper look at the table again, as after a change of `ttl-delay`.
  void forget_expiry_due();

  // Has the next change record wake the background jobs, once. Call it before reading the log's
  // end, so that no record is missed. Other writes cost the jobs nothing.
  void wake_on_next_change() { watched_ = true; }

 private:
  friend class Store;
  friend class Txn;
  friend struct DraftState;

  const TableId id_;
  std::atomic<bool> being_altered_ = false;
  std::atomic<bool> watched_ = false;
  std::atomic<std::uint64_t> revision_ = 0;
  std::atomic<std::uint32_t> noticed_ = 0;

  // It is held through a commit.
  WorkMutex commit_mutex_;
  // No expiry entry sorts below this key.
  std::string expiry_floor_ GUARDED_BY(commit_mutex_);

  // Only a holder of `commit_mutex_` changes what this guards.
  mutable Mutex state_mutex_;
  DefinitionRef definition_ GUARDED_BY(state_mutex_);
  TableProgress progress_ GUARDED_BY(state_mutex_);
  VectorIndexes vectors_ GUARDED_BY(state_mutex_);
  std::optional<Time> expiry_due_ GUARDED_BY(state_mutex_);
};

using TableRef = std::shared_ptr<Table>;

}  // namespace sandglass
