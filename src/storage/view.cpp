#include "storage/view.h"

#include <algorithm>

#include "storage/keys.h"

namespace sandglass {
namespace {

keys::Range range_of(const TableDefinition& table, const Selection& selection) {
  const IndexDefinition* index = selection.index;
  std::string prefix =
      index != nullptr ? keys::index_entries(table.id, index->id) : keys::items(table.id);
  keys::Range range = selection.range != nullptr
                          ? keys::query(prefix, *selection.range)
                          : keys::segment(prefix, selection.segment, selection.total_segments);
  if (selection.start_after == nullptr) return range;

  std::string last_read = std::move(prefix);
  if (index != nullptr) {
    last_read += keys::index_place(table.keys, index->keys, *selection.start_after);
  }
  last_read += keys::place(table.keys, *selection.start_after);
  if (selection.backward) {
    range.end = std::min(range.end, last_read);
  } else {
    range.begin = std::max(range.begin, last_read + '\0');
  }
  return range;
}

}  // namespace

std::optional<StoredItem> View::get(const TableDefinition& table, const Item& key) const {
  return get_at(table.id, keys::place(table.keys, key));
}

std::optional<StoredItem> View::get_at(TableId table, std::string_view place) const {
  const auto bytes = engine_->get(keys::items(table).append(place), snapshot_);
  if (!bytes) return std::nullopt;
  return decode_stored_item(*bytes);
}

std::optional<std::string> View::get_encoded(const TableDefinition& table, const Item& key) const {
  return engine_->get(keys::items(table.id).append(keys::place(table.keys, key)), snapshot_);
}

void View::read(const TableDefinition& table, const Selection& selection,
                FunctionRef<bool(StoredItem&&)> visit) const {
  read_encoded(table, selection,
               [&](std::string_view bytes) { return visit(decode_stored_item(bytes)); });
}

void View::read_encoded(const TableDefinition& table, const Selection& selection,
                        FunctionRef<bool(std::string_view)> visit) const {
  const keys::Range range = range_of(table, selection);
  Cursor cursor = engine_->cursor(range.begin, range.end, snapshot_);
  selection.backward ? cursor.last() : cursor.first();
  while (cursor.valid() && visit(cursor.value())) {
    selection.backward ? cursor.previous() : cursor.next();
  }
}

void View::read_from(TableId table, std::string_view first,
                     FunctionRef<bool(std::string_view, StoredItem&&)> visit) const {
  const keys::Range all = keys::starting_with(keys::items(table));
  Cursor cursor = engine_->cursor(std::string{all.begin}.append(first), all.end, snapshot_);
  for (cursor.first(); cursor.valid(); cursor.next()) {
    if (!visit(cursor.key().substr(all.begin.size()), decode_stored_item(cursor.value()))) return;
  }
}

VectorRows View::read_vectors(TableId table, const IndexDefinition& index) const {
  const keys::Range all = keys::starting_with(keys::index_entries(table, index.id));
  Cursor cursor = engine_->cursor(all.begin, all.end, snapshot_);
  VectorRows rows;
  for (cursor.first(); cursor.valid(); cursor.next()) {
    rows.put(cursor.key().substr(all.begin.size()), index.vector.value(),
             decode_stored_item(cursor.value()).item);
  }
  return rows;
}

Item View::entry_at(TableId table, IndexId index, std::string_view place) const {
  const auto bytes = engine_->get(keys::index_entries(table, index).append(place), snapshot_);
  if (!bytes) BinaryReader::damaged();
  return decode_stored_item(*bytes).item;
}

void View::read_expiry_entries(TableId table, FunctionRef<bool(const ExpiryEntry&)> visit) const {
  const keys::Range all = keys::starting_with(keys::expiry_entries(table));
  Cursor cursor = engine_->cursor(all.begin, all.end, snapshot_);
  cursor.first();
  while (cursor.valid() && visit(ExpiryEntry::decode(cursor.key()))) cursor.next();
}

void View::read_receipts(TableId table,
                         FunctionRef<void(std::string_view, std::string_view)> visit) const {
  const keys::Range all = keys::starting_with(keys::receipts(table));
  Cursor cursor = engine_->cursor(all.begin, all.end, snapshot_);
  for (cursor.first(); cursor.valid(); cursor.next()) {
    visit(cursor.key().substr(all.begin.size()), cursor.value());
  }
}

TableProgress View::progress(TableId table) const {
  const auto bytes = engine_->get(keys::progress(table), snapshot_);
  return bytes ? decode_progress(*bytes) : TableProgress{};
}

ChangeLog View::log(TableId table) const {
  TableProgress stored = progress(table);
  return {*engine_,
          snapshot_,
          table,
          stored.log,
          std::move(stored.log_returns),
          stored.log_seeded_at.value_or(kSeedTime)};
}

}  // namespace sandglass
