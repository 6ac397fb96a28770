#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "storage/store.h"

namespace sandglass {

// When a job next has work on each table. It asks again only about the tables that are news, and
// those that the job has worked on. Not thread-safe.
class TableAgenda {
 public:
  using DueOf = std::function<std::optional<Time>(const TableRef&)>;
  // For a table that is news, another whose answer depends on it, or null.
  using Dependant = std::function<TableRef(const TableRef&)>;

  TableAgenda(Store& store, DueOf due_of, Dependant dependant = {})
      : store_{store},
        inbox_{store.news().subscribe()},
        due_of_{std::move(due_of)},
        dependant_{std::move(dependant)} {}

  std::optional<Time> next_due();
  // Visits the tables that were due at the last `next_due`, or have fallen due since. One that
  // fails holds up no other.
  void for_each_due(FunctionRef<void(const TableRef&)> work);

 private:
  void take_news();
  void ask_about(TableId id);

  Store& store_;
  TableNews::Inbox& inbox_;
  DueOf due_of_;
  Dependant dependant_;
  std::set<TableId> to_ask_about_;
  // The same pairs, in two orders.
  std::map<TableId, Time> due_;
  std::set<std::pair<Time, TableId>> by_time_;
};

}  // namespace sandglass
