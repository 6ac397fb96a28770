// A letter for the kind of record, then its bytes. Damage is a StorageError and nothing else, and
// whatever decodes can be stored again.

#include "base/ensure.h"
#include "base/text.h"
#include "fuzz/target.h"
#include "model/item_json.h"
#include "storage/change_log.h"
#include "storage/definition_codec.h"
#include "storage/expiry_entry.h"
#include "storage/stored_item.h"
#include "storage/table_progress.h"

namespace sandglass::fuzz {
namespace {

const Item* image(const std::optional<Item>& item) { return item ? &*item : nullptr; }

std::string decode_and_encode(char kind, std::string_view bytes) {
  switch (kind) {
    case 'c': {
      const ChangeRecord change = decode_change(1, bytes);
      if (change.missing_key) {
        return encode_missing_delete(change.time, change.cause, change.stamp.value_or(Stamp{"", 1}),
                                     change.subject());
      }
      return encode_change(change.time, change.cause, change.stamp, image(change.before),
                           image(change.after), change.keys_only);
    }
    case 'd': return encode_definition(decode_definition(bytes));
    case 'e': return ExpiryEntry::decode(bytes).encode(1);
    case 'p': return encode_progress(decode_progress(bytes));
    case 't': return encode_tombstone(decode_tombstone(bytes));
    default: {
      const StoredItem stored = decode_stored_item(bytes);
      return encode_stored_item(stored.item, stored.written_at, stored.stamp);
    }
  }
}

bool run(std::string_view input) {
  if (input.empty()) return false;
  std::string encoded;
  try {
    encoded = decode_and_encode(input.front(), input.substr(1));
  } catch (const StorageError&) {
    return false;
  }
  ensure(decode_and_encode(input.front(), encoded) == encoded, "a record reads back as written");
  return true;
}

}  // namespace

Target stored_record() {
  const Item item = decode_item(JsonDocument{R"({
    "s": {"S": "abc"}, "n": {"N": "-1.5"}, "b": {"B": "AAE="}, "ss": {"SS": ["a", "b"]},
    "ns": {"NS": ["0", "1e100"]}, "l": {"L": [{"NULL": true}, {"M": {"k": {"BOOL": true}}}]}})"}
                                    .root());
  const Time time{std::chrono::years{60}};
  const Stamp stamp{"us-east-1", 300};

  TableDefinition table;
  table.keys.partition.push_back({"pk", ValueType::String});
  table.indexes.emplace_back().keys = table.keys;
  table.streams.emplace_back();

  TableProgress progress{.totals = {3, 400}, .last_commit = time, .log = {2, 9}};
  progress.holds["stream"] = {2, true};
  progress.indexes[1].backfill = "place";
  progress.expiry_backfill = "place";

  return {{concat('i', encode_stored_item(item, time, stamp)),
           concat('c', encode_change(time, Cause::Ttl, {}, &item, &item)),
           concat('c', encode_missing_delete(time, Cause::Replication, stamp, item)),
           concat('d', encode_definition(table)),
           concat('e', ExpiryEntry{time, time, "place"}.encode(1)),
           concat('p', encode_progress(progress)), concat('t', encode_tombstone({stamp, time}))},
          run};
}

}  // namespace sandglass::fuzz
