#include "lifecycle/saved_snapshot.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "storage/binary.h"
#include "storage/definition_codec.h"

namespace sandglass {
namespace {

constexpr std::string_view kLabelShiftKind = "label-shift";

// Reading the definitions is most of the work, and some callers need only the copies' ids.
enum class Definitions : std::uint8_t { Read, LeaveEmpty };

SavedSnapshot decode(std::string_view name, std::string_view bytes,
                     Definitions definitions = Definitions::Read) {
  BinaryReader in{bytes};
  SavedSnapshot snapshot{std::string{name}, BinaryReader::time(in.fixed()), in.byte() != 0};
  for (std::size_t left = in.count(); left > 0; --left) {
    SavedSnapshot::SavedTable& table = snapshot.tables.emplace_back();
    table.copy = in.varint();
    const std::string_view definition = in.sized();
    if (definitions == Definitions::Read) table.definition = decode_definition(definition);
  }
  for (std::size_t left = in.count(); left > 0; --left) {
    snapshot.records.push_back(
        {std::string{in.sized()}, std::string{in.sized()}, std::string{in.sized()}});
  }
  in.expect_end();
  return snapshot;
}

}  // namespace

void SavedSnapshot::store_in(Txn& txn) const {
  std::string out;
  append_fixed(out, epoch_micros(time));
  out += static_cast<char>(frozen);
  append_varint(out, tables.size());
  for (const SavedTable& table : tables) {
    append_varint(out, table.copy);
    append_sized(out, encode_definition(table.definition));
  }
  append_varint(out, records.size());
  for (const Record& record : records) {
    append_sized(out, record.kind);
    append_sized(out, record.name);
    append_sized(out, record.value);
  }
  txn.put_record(kRecordKind, name, out);
}

std::vector<TableRef> SavedSnapshot::copies(const Store& store) const {
  std::vector<TableRef> found;
  for (const SavedTable& table : tables) {
    found.push_back(store.catalog().find(table.copy));
    if (!found.back()) {
      throw StorageError{concat("snapshot ", name, " has lost table ", table.definition.name)};
    }
  }
  return found;
}

std::optional<SavedSnapshot> find_snapshot(const Store& store, std::string_view name) {
  const std::optional<std::string> bytes = store.record(SavedSnapshot::kRecordKind, name);
  if (!bytes) return std::nullopt;
  return decode(name, *bytes);
}

std::vector<SavedSnapshot> list_snapshots(const Store& store) {
  std::vector<SavedSnapshot> snapshots;
  store.read_records(SavedSnapshot::kRecordKind,
                     [&](std::string_view name, std::string_view bytes) {
                       snapshots.push_back(decode(name, bytes));
                     });
  return snapshots;
}

Duration advance_label_shift(const Store& store, Txn& txn) {
  bool has_snapshots = false;
  store.read_records(SavedSnapshot::kRecordKind,
                     [&](std::string_view, std::string_view) { has_snapshots = true; });
  const std::optional<std::string> stored = store.record(kLabelShiftKind, "");
  if (!has_snapshots) {
    if (stored) txn.erase_record(kLabelShiftKind, "");
    return {};
  }
  // On a frozen clock, each stream that a name has had since the last time took one millisecond.
  std::map<std::pair<std::string, std::string>, std::int64_t> streams;
  std::int64_t most = 1;
  for (const TableRef& table : store.catalog().all()) {
    const DefinitionRef definition = table->definition();
    most = std::max(
        most, streams[{definition->region, definition->name}] += std::ssize(definition->streams));
  }
  const std::int64_t millis = parse_integer(stored.value_or("0")).value_or(0) + most;
  txn.put_record(kLabelShiftKind, "", concat(millis));
  return std::chrono::milliseconds{millis};
}

std::vector<TableRef> live_tables(const Store& store) {
  std::set<TableId> copies;
  store.read_records(
      SavedSnapshot::kRecordKind, [&](std::string_view name, std::string_view bytes) {
        for (const auto& table : decode(name, bytes, Definitions::LeaveEmpty).tables) {
          copies.insert(table.copy);
        }
      });
  std::vector<TableRef> tables = store.catalog().all();
  std::erase_if(tables, [&](const TableRef& table) { return copies.contains(table->id()); });
  return tables;
}

std::vector<Record> live_records(const Store& store) {
  std::vector<Record> records = store.all_records();
  std::erase_if(records, [](const Record& record) {
    return record.kind == SavedSnapshot::kRecordKind || record.kind == kLabelShiftKind;
  });
  return records;
}

}  // namespace sandglass
