#include "storage/table_agenda.h"

#include <vector>

#include "storage/despite_failures.h"

namespace sandglass {

std::optional<Time> TableAgenda::next_due() {
  take_news();
  const std::vector<TableId> asked{to_ask_about_.begin(), to_ask_about_.end()};
  for_each_despite_failures(asked, [&](TableId id) { ask_about(id); });
  return by_time_.empty() ? std::nullopt : std::optional{by_time_.begin()->first};
}

void TableAgenda::for_each_due(FunctionRef<void(const TableRef&)> work) {
  const Time now = store_.clock().now();
  std::vector<TableRef> tables;
  for (auto entry = by_time_.begin(); entry != by_time_.end() && entry->first <= now; ++entry) {
    to_ask_about_.insert(entry->second);
    if (TableRef table = store_.catalog().find(entry->second)) tables.push_back(std::move(table));
  }
  for_each_despite_failures(tables, work);
}

void TableAgenda::take_news() {
  const TableNews::Inbox news = store_.news().take(inbox_);
  if (news.all) {
    due_.clear();
    by_time_.clear();
    for (const TableRef& table : store_.catalog().all()) to_ask_about_.insert(table->id());
  }
  for (const auto& [id, table] : news.tables) {
    to_ask_about_.insert(id);
    if (const TableRef other = dependant_ ? dependant_(table) : nullptr) {
      to_ask_about_.insert(other->id());
    }
  }
}

// A table that cannot be read is asked about again the next time.
void TableAgenda::ask_about(TableId id) {
  step_aside_if_long();
  if (const auto known = due_.extract(id)) by_time_.erase({known.mapped(), id});
  const TableRef table = store_.catalog().find(id);
  if (const std::optional<Time> due = table ? due_of_(table) : std::nullopt) {
    due_.emplace(id, *due);
    by_time_.emplace(*due, id);
  }
  to_ask_about_.erase(id);
}

}  // namespace sandglass
