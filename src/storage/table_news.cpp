#include "storage/table_news.h"

#include <utility>

namespace sandglass {

TableNews::Inbox& TableNews::subscribe() {
  const Lock lock{mutex_};
  return inboxes_.emplace_back();
}

TableNews::Inbox TableNews::take(Inbox& inbox) {
  const Lock lock{mutex_};
  return std::exchange(inbox, {.all = false});
}

void TableNews::post(const TableRef& table) {
  const Lock lock{mutex_};
  for (Inbox& inbox : inboxes_) {
    if (!inbox.all) inbox.tables.try_emplace(table->id(), table);
  }
}

void TableNews::post_all() {
  const Lock lock{mutex_};
  for (Inbox& inbox : inboxes_) inbox = {};
}

}  // namespace sandglass
