#include "storage/check/check_table.h"

#include <algorithm>
#include <unordered_map>

#include "base/json_writer.h"
#include "base/md5.h"
#include "base/text.h"
#include "model/item_size.h"
#include "storage/expiry_entry.h"
#include "storage/keys.h"

namespace sandglass {
namespace {

// Stands for an image, so that following a log takes little memory.
class Digest {
 public:
  explicit Digest(const Item* image = nullptr, bool is_key = false) : exists_{image != nullptr} {
    if (!exists_ || is_key) return;
    std::string bytes;
    append_item(bytes, *image);
    md5_ = md5_digest(bytes);
  }

  bool may_equal(const Digest& other) const {
    return exists_ == other.exists_ && (md5_.empty() || other.md5_.empty() || md5_ == other.md5_);
  }

 private:
  bool exists_;
  // Empty if only the key is known.
  std::string md5_;
};

class TableCheck {
 public:
  TableCheck(Database& database, const TableDefinition& table, const TableProgress& progress,
             CheckReport& report)
      : database_{database},
        engine_{database.engine()},
        table_{table},
        progress_{progress},
        report_{report} {}

  void run() {
    if (!database_.table_ids().has_passed(table_.id)) problem("its id is above the table counter");
    check_items();
    // Nothing reads or maintains what is derived from a dropped table's items.
    if (table_.role != TableRole::Dropped) {
      for (const IndexDefinition& index : table_.indexes) check_index(index);
      check_expiry_entries();
      check_tombstones();
    }
    check_holds();
    check_log();
  }

 private:
  using Visitor = FunctionRef<void(std::string_view rest_of_key, std::string_view value)>;

  void problem(std::string_view what) { report_.add(subject_, what); }
  void problem(std::string_view what, const Item& item) {
    report_.add(subject_, what, JsonWriter{}.value(table_.keys.key_of(item)).take());
  }

  // Gives the number of keys. One that cannot be decoded is reported, and the walk goes on.
  std::uint64_t walk(const std::string& prefix, Visitor visit) {
    const keys::Range all = keys::starting_with(prefix);
    Cursor cursor = engine_.cursor(all.begin, all.end);
    std::uint64_t count = 0;
    for (cursor.first(); cursor.valid(); cursor.next(), ++count) {
      report_.attempt(subject_, [&] { visit(cursor.key().substr(prefix.size()), cursor.value()); });
    }
    return count;
  }

  std::optional<StoredItem> item_at(std::string_view place) const {
    const auto bytes = engine_.get(keys::items(table_.id).append(place));
    return bytes ? std::optional{decode_stored_item(*bytes)} : std::nullopt;
  }

  std::string place_of(const Item& item) const {
    if (!table_.keys.covers(item)) throw StorageError{"a stored item lacks the table's key"};
    return keys::place(table_.keys, item);
  }

  void check_totals(std::string_view owner, Totals stored, Totals found) {
    if (stored == found) return;
    problem(concat(owner, " counts ", stored.items, " items of ", stored.bytes, " bytes, but has ",
                   found.items, " of ", found.bytes));
  }

  void check_stamp(const std::optional<Stamp>& stamp) {
    if (stamp && !database_.stamps().has_passed(stamp->counter)) {
      problem("a write's stamp is above the stamp counter");
    }
  }

  void check_items() {
    Totals found;
    const auto count = walk(keys::items(table_.id), [&](auto place, auto value) {
      const StoredItem stored = decode_stored_item(value);
      found = {found.items + 1, found.bytes + size_of(stored.item)};
      if (place_of(stored.item) != place) problem("an item is under the wrong key", stored.item);
      check_stamp(stored.stamp);
      if (table_.role == TableRole::Dropped) return;
      for (const IndexDefinition& index : table_.indexes) require_entry(index, place, stored.item);
      require_expiry_entry(place, stored);
    });
    report_.counts.items += count;
    check_totals("it", progress_.totals, found);
  }

  const IndexProgress& progress_of(const IndexDefinition& index) const {
    const auto found = progress_.indexes.find(index.id);
    if (found != progress_.indexes.end()) return found->second;
    throw StorageError{concat("index ", index.name, " has lost its counters")};
  }

  std::optional<Item> entry_for(const IndexDefinition& index, std::string_view place,
                                const Item& item) const {
    const std::optional<std::string>& backfill = progress_of(index).backfill;
    return backfill && place >= *backfill ? std::nullopt : table_.index_entry(index, item);
  }

  std::string entry_place(const IndexDefinition& index, const Item& entry) const {
    return keys::index_place(table_.keys, index.keys, entry) + place_of(entry);
  }

  void require_entry(const IndexDefinition& index, std::string_view place, const Item& item) {
    const std::optional<Item> entry = entry_for(index, place, item);
    if (entry &&
        !engine_.get(keys::index_entries(table_.id, index.id) + entry_place(index, *entry))) {
      problem(concat("index ", index.name, " lacks an item"), item);
    }
  }

  void check_index(const IndexDefinition& index) {
    const std::string name = concat("index ", index.name);
    Totals found;
    const auto count = walk(keys::index_entries(table_.id, index.id), [&](auto key, auto value) {
      const Item entry = decode_stored_item(value).item;
      found = {found.items + 1, found.bytes + size_of(entry)};
      const std::string place = place_of(entry);
      const std::optional<StoredItem> stored = item_at(place);
      if (!stored) {
        problem(name + " has an entry for a missing item", entry);
      } else if (entry_for(index, place, stored->item) != entry ||
                 entry_place(index, entry) != key) {
        problem(name + " has an entry that differs from its item", entry);
      }
    });
    report_.counts.index_entries += count;
    check_totals(name, progress_of(index).totals, found);
  }

  std::optional<ExpiryEntry> expiry_for(std::string_view place, const StoredItem& stored) const {
    if (!table_.expires_items()) return std::nullopt;
    const std::optional<Time> deadline = deadline_of(stored.item.find(table_.ttl.attribute));
    if (!deadline) return std::nullopt;
    return ExpiryEntry{*deadline, stored.written_at, place};
  }

  void require_expiry_entry(std::string_view place, const StoredItem& stored) {
    const std::optional<ExpiryEntry> entry = expiry_for(place, stored);
    const Time enabled_at = table_.ttl.changed_at.value_or(progress_.last_commit);
    if (!entry || entry->too_old_at(
                      std::max(unless_seeded(stored.written_at, table_.seed_time()), enabled_at)))
      return;
    if (progress_.expiry_backfill && place >= *progress_.expiry_backfill) return;
    if (!engine_.get(entry->encode(table_.id))) problem("an item has no expiry entry", stored.item);
  }

  void check_expiry_entries() {
    const std::string prefix = keys::expiry_entries(table_.id);
    const auto count = walk(prefix, [&](auto rest, auto) {
      const std::string key = concat(prefix, rest);
      const std::string_view place = ExpiryEntry::decode(key).place;
      const std::optional<StoredItem> stored = item_at(place);
      const auto wanted = stored ? expiry_for(place, *stored) : std::nullopt;
      if (!wanted || wanted->encode(table_.id) != key) problem("an expiry entry matches no item");
    });
    report_.counts.expiry_entries += count;
  }

  void check_tombstones() {
    walk(keys::tombstones(table_.id), [&](auto place, auto value) {
      check_stamp(decode_tombstone(value).stamp);
      if (!table_.replicates()) problem("it has a tombstone but is no replica");
      if (const auto stored = item_at(place)) problem("an item has a tombstone", stored->item);
    });
  }

  void check_holds() {
    const LogSpan log = progress_.log;
    std::uint64_t lowest = log.next;
    for (const auto& [name, hold] : progress_.holds) {
      lowest = std::min(lowest, hold.sequence);
      if (hold.sequence < log.first || hold.sequence > log.next) {
        problem(concat("the hold ", name, " lies outside the change log"));
      }
    }
    if (log.first < lowest) problem("the change log keeps records that nothing holds");
  }

  // Each item's records must form a chain, from one image to the next, that ends in the item.
  void check_log() {
    const LogSpan log = progress_.log;
    std::unordered_map<std::string, Digest> latest_images;
    Time previous;
    std::uint64_t in_span = 0;
    report_.counts.changes += walk(keys::changes(table_.id), [&](auto key, auto value) {
      const std::uint64_t sequence = BinaryReader{key}.fixed();
      if (sequence < log.first || sequence >= log.next) {
        problem("a change record lies outside the log");
        return;
      }
      ++in_span;
      const ChangeRecord change = decode_change(sequence, value);
      const bool returned =
          std::ranges::binary_search(progress_.log_returns, sequence, {}, &LogReturn::sequence);
      if (change.time < previous && !returned) problem("the change log's times run backwards");
      previous = change.time;
      check_stamp(change.stamp);

      const auto [latest, is_first] = latest_images.try_emplace(place_of(change.subject()));
      const Digest before{change.before ? &*change.before : nullptr, change.keys_only.before};
      if (!is_first && !latest->second.may_equal(before)) {
        problem("a change record does not follow from the one before", change.subject());
      }
      latest->second = Digest{change.after ? &*change.after : nullptr, change.keys_only.after};
      // A new replica logs the deletes that reach it while it is being filled, but not the puts.
      if (change.cause == Cause::Replication && !change.after) latest_images.erase(latest);
    });
    if (in_span != log.next - log.first) {
      problem(concat("the change log has ", in_span, " of its ", log.next - log.first, " records"));
    }
    if (progress_.purged) return;
    for (const auto& [place, digest] : latest_images) {
      const std::optional<StoredItem> stored = item_at(place);
      if (!digest.may_equal(Digest{stored ? &stored->item : nullptr})) {
        problem("an item differs from its last change record");
      }
    }
  }

  Database& database_;
  const Engine& engine_;
  const TableDefinition& table_;
  const TableProgress& progress_;
  CheckReport& report_;
  const std::string subject_ = describe_stored_table(table_);
};

}  // namespace

std::string describe_stored_table(const TableDefinition& table) {
  const char* role = table.role == TableRole::Hidden    ? "a copy of "
                     : table.role == TableRole::Dropped ? "deleted "
                                                        : "";
  return concat(role, "table ", table.name, " (key ", table.sandbox, ", ", table.region, ')');
}

void check_table(Database& database, const TableDefinition& table, const TableProgress& progress,
                 CheckReport& report) {
  ++report.counts.tables;
  report.attempt(describe_stored_table(table),
                 [&] { TableCheck{database, table, progress, report}.run(); });
}

}  // namespace sandglass
