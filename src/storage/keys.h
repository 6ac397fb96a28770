#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/key_schema.h"
#include "model/table_definition.h"

// The layout of the key space, as docs/storage-format.md describes it. Keys sort as bytes.
namespace sandglass::keys {

// [begin, end).
struct Range {
  std::string begin;
  std::string end;
};

// All keys that start with `prefix`, which has a byte below 0xff.
Range starting_with(std::string prefix);

// A scalar, such that encodings sort as values do and none is a prefix of another.
void append_ordered(std::string& out, const Value& value);

// An item's place in its table or in an index: a hash of the partition key, then the key's values.
// `schema` covers `item`.
std::string place(const KeySchema& schema, const Item& item);
// An entry's place in an index, which orders entries with equal index keys as AWS does. Both
// schemas cover `item`.
std::string index_place(const KeySchema& table, const KeySchema& index, const Item& item);
std::uint32_t partition_hash(std::string_view place);
// The segment, of `total`, that a parallel scan finds a place in.
std::uint32_t segment_of(std::string_view place, std::uint32_t total);

// The keys under `prefix` whose places a query or a scan's segment selects.
Range query(const std::string& prefix, const KeyRange& range);
Range segment(const std::string& prefix, std::uint32_t index, std::uint32_t total);

// Prefixes. Each of the next six is a space of storage/space.h.
// Followed by the item's place.
std::string items(TableId table);
// Followed by the place in the index, then the place in the table.
std::string index_entries(TableId table, IndexId index);
// Followed by what ExpiryEntry encodes.
std::string expiry_entries(TableId table);
// Followed by the item's place.
std::string tombstones(TableId table);
// Followed by the receipt's name.
std::string receipts(TableId table);
std::string changes(TableId table);
// The spaces of a table that has these indexes, but for its log.
std::vector<std::string> data_spaces(TableId table, const std::vector<IndexId>& indexes);
// The table that a space belongs to.
TableId owner_of(std::string_view space);
// Followed by the record's kind, sized, and its name.
std::string records(std::string_view sandbox);
// Followed by the record's name.
std::string records(std::string_view sandbox, std::string_view kind);

inline constexpr std::string_view kDefinitions = "t";
inline constexpr std::string_view kClocks = "s";
inline constexpr std::string_view kRecords = "r";

std::string change(TableId table, std::uint64_t sequence);
std::string definition(TableId table);
std::string progress(TableId table);
std::string clock(std::string_view sandbox);
std::string counter(std::string_view name);

}  // namespace sandglass::keys
