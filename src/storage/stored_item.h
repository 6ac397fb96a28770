#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"
#include "model/item.h"
#include "storage/binary.h"

namespace sandglass {

class JsonWriter;

// Where a write to a global table was made, and its rank: the higher counter wins.
struct Stamp {
  std::string region;
  std::uint64_t counter = 0;

  bool operator==(const Stamp&) const = default;
};

// An item's latest write in one replica. For a deleted item, this is its tombstone.
struct LastWrite {
  Stamp stamp;
  Time time;
};

// All sandboxes share a seed's items and change records, so those are stored with this time, and
// each table knows when it got them.
inline constexpr Time kSeedTime{};

inline Time unless_seeded(Time stored, Time seeded_at) {
  return stored == kSeedTime ? seeded_at : stored;
}

struct StoredItem {
  Item item;
  Time written_at;
  std::optional<Stamp> stamp;
};

// The readers throw StorageError for damaged bytes.
void append_item(std::string& out, const Item& item);
Item read_item(BinaryReader& in);
void append_stamp(std::string& out, const std::optional<Stamp>& stamp);
std::optional<Stamp> read_stamp(BinaryReader& in);

// The value of an item's key, and of an index entry's.
std::string encode_stored_item(const Item& item, Time written_at,
                               const std::optional<Stamp>& stamp = {});
StoredItem decode_stored_item(std::string_view bytes);
// These give the item's size and write it as DynamoDB JSON, without the cost of building it.
std::size_t stored_item_size(std::string_view bytes);
void write_stored_item(std::string_view bytes, JsonWriter& out);

std::string encode_tombstone(const LastWrite& tombstone);
LastWrite decode_tombstone(std::string_view bytes);

}  // namespace sandglass
