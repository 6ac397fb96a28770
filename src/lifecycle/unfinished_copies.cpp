#include "lifecycle/unfinished_copies.h"

#include "base/text.h"

namespace sandglass {

void discard_unfinished_copies(Store& store) {
  // Such a record is named by the table's id.
  constexpr std::string_view kUnfinishedCopy = "snapshot-copy";
  std::vector<TableRef> tables;
  store.read_records(kUnfinishedCopy, [&](std::string_view id, std::string_view) {
    tables.push_back(store.catalog().find(static_cast<TableId>(parse_integer(id).value_or(0))));
    if (!tables.back()) throw StorageError{concat("a snapshot has lost table ", id)};
  });
  if (tables.empty()) return;
  store.change_catalog(tables, [&](Txn& txn) {
    for (const TableRef& table : tables) {
      txn[table].alter().role = TableRole::Dropped;
      txn.erase_record(kUnfinishedCopy, concat(table->id()));
    }
  });
}

}  // namespace sandglass
