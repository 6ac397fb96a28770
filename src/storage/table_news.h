#pragma once

#include <list>
#include <map>

#include "base/mutex.h"
#include "storage/table.h"

namespace sandglass {

// Tells each background job which of a sandbox's tables it must look at again, so that a round of
// the jobs costs what has changed and not what there is. Thread-safe.
//
// A table is news after a commit that changes its definition, its holds or its backfills, and after
// the change that Table::wake_on_next_change waits for.
class TableNews {
 public:
  // What one reader has yet to hear.
  struct Inbox {
    // Every table is to be looked at.
    bool all = true;
    // Some may have gone.
    std::map<TableId, TableRef> tables;
  };

  // The inbox lasts as long as this does, and only `take` may read it.
  Inbox& subscribe();
  Inbox take(Inbox& inbox);

  void post(const TableRef& table);
  // For a change of a setting, or of the network between regions.
  void post_all();

 private:
  Mutex mutex_;
  std::list<Inbox> inboxes_ GUARDED_BY(mutex_);
};

}  // namespace sandglass
