#include "storage/store.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "storage/binary.h"
#include "storage/definition_codec.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

void read_under(const Engine& engine, std::string prefix,
                FunctionRef<void(std::string_view, std::string_view)> visit,
                const Snapshot& at = {}) {
  const keys::Range all = keys::starting_with(std::move(prefix));
  Cursor cursor = engine.cursor(all.begin, all.end, at);
  for (cursor.first(); cursor.valid(); cursor.next()) {
    visit(cursor.key().substr(all.begin.size()), cursor.value());
  }
}

// Empty for a clock at real time.
std::optional<std::string> encode_offset(const Clock& clock) {
  const Duration offset = clock.state().offset;
  if (offset == Duration{}) return std::nullopt;
  std::string bytes;
  append_fixed(bytes, offset.count());
  return bytes;
}

}  // namespace

std::vector<SavedSandbox> load_sandboxes(const Engine& engine) {
  std::map<std::string, SavedSandbox> by_key;
  read_under(engine, std::string{keys::kDefinitions}, [&](std::string_view, std::string_view text) {
    TableDefinition definition = decode_definition(text);
    const auto progress = engine.get(keys::progress(definition.id));
    if (!progress) throw StorageError{concat("table ", definition.name, " has lost its counters")};
    std::vector<TableRef>& tables = by_key[definition.sandbox].tables;
    tables.push_back(std::make_shared<Table>(std::move(definition), decode_progress(*progress)));
  });
  read_under(engine, std::string{keys::kClocks}, [&](std::string_view key, std::string_view bytes) {
    by_key[std::string{key}].clock_offset =
        Duration{static_cast<std::int64_t>(BinaryReader{bytes}.fixed())};
  });
  // A trigger can outlast its sandbox's last table.
  read_under(engine, std::string{keys::kRecords}, [&](std::string_view key, std::string_view) {
    by_key.try_emplace(std::string{BinaryReader{key}.sized()});
  });

  std::vector<SavedSandbox> saved;
  for (auto& [key, sandbox] : by_key) {
    sandbox.key = key;
    // A sandbox with no tables starts afresh, at real time.
    if (sandbox.tables.empty()) sandbox.clock_offset = {};
    saved.push_back(std::move(sandbox));
  }
  return saved;
}

Store::Store(Database& database, const SavedSandbox& saved, const Clock& clock,
             const LiveSettings& settings, Waker& waker)
    : database_{database}, sandbox_{saved.key}, clock_{clock}, settings_{settings}, waker_{waker} {
  std::vector<Catalog::Update> updates;
  updates.reserve(saved.tables.size());
  for (const TableRef& table : saved.tables) updates.push_back({table});
  catalog_.apply(updates);
}

void Store::commit(std::span<const TableRef> tables, Cause cause, FunctionRef<void(Txn&)> work) {
  Txn txn{*this, tables, cause, false};
  work(txn);
  txn.finish();
}

void Store::commit(const TableRef& table, Cause cause, FunctionRef<void(TableDraft&)> work) {
  commit({&table, 1}, cause, [&](Txn& txn) { work(txn[table]); });
}

void Store::change_catalog(std::span<const TableRef> tables, FunctionRef<void(Txn&)> work) {
  const Lock lock{catalog_change_mutex_};
  Txn txn{*this, tables, Cause::User, true};
  work(txn);
  txn.finish();
}

// Null if such a read sees the present.
Snapshot Store::past(Freshness freshness) const {
  if (freshness == Freshness::Strong) return nullptr;
  const Settings current = settings();
  const Duration lag = freshness == Freshness::Eventual ? current.read_lag : current.index_lag;
  return lag > Duration{} ? past_.as_of(clock_.now() - lag) : nullptr;
}

View Store::view(Freshness freshness) const {
  Snapshot snapshot = past(freshness);
  return {engine(), snapshot ? std::move(snapshot) : engine().snapshot()};
}

std::pair<View, VectorRows> Store::vectors(Table& table, const IndexDefinition& index) const {
  if (Snapshot snapshot = past(Freshness::GlobalIndex)) {
    const View lagging{engine(), std::move(snapshot)};
    return {lagging, lagging.read_vectors(table.id(), index)};
  }
  const Lock between_commits{table.commit_mutex_};
  const View present = view();
  const VectorIndexes known = table.vectors();
  if (const auto found = known.find(index.id); found != known.end())
    return {present, found->second};
  VectorRows rows = present.read_vectors(table.id(), index);
  const Lock lock{table.state_mutex_};
  if (table.progress_.indexes.contains(index.id)) table.vectors_[index.id] = rows;
  return {present, std::move(rows)};
}

Time Store::settled_time(Table& table) const {
  const Lock lock{table.commit_mutex_};
  return std::max(clock_.now(), table.progress().last_commit);
}

std::optional<std::string> Store::record(std::string_view kind, std::string_view name) const {
  std::optional<std::string> value = engine().get(keys::records(sandbox_, kind).append(name));
  await_records();
  return value;
}

void Store::read_records(std::string_view kind,
                         FunctionRef<void(std::string_view, std::string_view)> visit) const {
  const Snapshot at = engine().snapshot();
  await_records();
  read_under(engine(), keys::records(sandbox_, kind), visit, at);
}

std::vector<Record> Store::all_records() const {
  std::vector<Record> records;
  read_under(engine(), keys::records(sandbox_), [&](std::string_view key, std::string_view value) {
    BinaryReader in{key};
    records.push_back({std::string{in.sized()}, std::string{in.rest()}, std::string{value}});
  });
  await_records();
  return records;
}

bool Store::empty() const {
  if (!catalog_.empty()) return false;
  const keys::Range all = keys::starting_with(keys::records(sandbox_));
  Cursor records = engine().cursor(all.begin, all.end);
  records.first();
  return !records.valid();
}

// Waits for the rest of any commit whose records have been read.
void Store::await_records() const { const Lock lock{records_mutex_}; }

void Store::save_clock() {
  const Lock lock{catalog_change_mutex_};
  // A commit that followed the clock has stored it, and must not be undone by a failure here.
  if (catalog_.all().empty() || engine().get(keys::clock(sandbox_)) == encode_offset(clock_)) {
    return;
  }
  WriteSet writes;
  stage_clock(writes);
  engine().write(writes);
}

void Store::stage_clock(WriteSet& writes) const {
  if (const auto offset = encode_offset(clock_)) {
    writes.put(keys::clock(sandbox_), *offset);
  } else {
    writes.erase(keys::clock(sandbox_));
  }
}

void Store::write(const WriteSet& writes, Time now) {
  const Settings current = settings();
  past_.before_write(engine(), now, std::max(current.read_lag, current.index_lag));
  engine().write(writes);
}

}  // namespace sandglass
