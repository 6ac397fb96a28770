#include "storage/keys.h"

#include "base/bytes.h"
#include "base/md5.h"
#include "base/text.h"
#include "storage/binary.h"

namespace sandglass::keys {
namespace {

constexpr std::size_t kHashSize = 4;
constexpr std::size_t kTieBreakSize = 8;

std::string with_id(std::string_view tag, TableId table) {
  std::string key{tag};
  append_fixed(key, table);
  return key;
}

std::string table_data(TableId table) { return with_id("d", table); }

void append_escaped(std::string& out, std::string_view bytes) {
  for (std::size_t nul = bytes.find('\0'); nul != std::string_view::npos; nul = bytes.find('\0')) {
    out.append(bytes.substr(0, nul + 1)).push_back('\xff');
    bytes.remove_prefix(nul + 1);
  }
  out += bytes;
}

void append_number(std::string& out, const Number& number) {
  if (number.is_zero()) {
    out += '\x02';
    return;
  }
  // A larger magnitude makes a negative number smaller, so its bytes are inverted.
  const int mask = number.negative() ? 0xff : 0;
  out += number.negative() ? '\x01' : '\x03';
  out += static_cast<char>((number.exponent() - Number::kMinExponent) ^ mask);
  for (const char digit : number.digits()) out += static_cast<char>(digit ^ mask);
  out += static_cast<char>(mask);
}

// Fills the first bytes of `place`, which ends with its partition key.
void fill_hash(std::string& place) {
  // A CRC alone puts keys that differ in one character into the same segment or shard.
  constexpr std::uint32_t kSpread = 0x9e3779b1;
  std::string hash;
  append_fixed(hash, kSpread * crc32_of(std::string_view{place}.substr(kHashSize)), kHashSize);
  place.replace(0, kHashSize, hash);
}

// AWS orders ties by a salted MD5 of the table's key values that are not in the index's key.
std::string tie_break(const KeySchema& table, const KeySchema& index, const Item& item) {
  std::string hashed = "Outliers";
  for (const auto* part : {&table.partition, &table.sort}) {
    for (const KeyAttribute& attribute : *part) {
      if (index.find(attribute.name) != nullptr) continue;
      const Value& value = item.at(attribute.name);
      hashed += value.type() == ValueType::Number ? value.number().to_string() : value.bytes();
    }
  }
  return md5_digest(hashed).substr(0, kTieBreakSize);
}

Range with_next_value(std::string prefix, const Value& value) {
  append_ordered(prefix, value);
  return starting_with(std::move(prefix));
}

std::string segment_start(std::string prefix, std::uint64_t index, std::uint64_t total) {
  if (index == total) return starting_with(std::move(prefix)).end;
  append_fixed(prefix, ((index << 32) + total - 1) / total, kHashSize);
  return prefix;
}

}  // namespace

Range starting_with(std::string prefix) {
  std::string end = prefix.substr(0, prefix.find_last_not_of('\xff') + 1);
  end.back() = static_cast<char>(static_cast<unsigned char>(end.back()) + 1);
  return {std::move(prefix), std::move(end)};
}

void append_ordered(std::string& out, const Value& value) {
  if (value.type() == ValueType::Number) {
    append_number(out, value.number());
  } else {
    append_escaped(out, value.bytes());
    out.append("\x00\x01", 2);
  }
}

std::string place(const KeySchema& schema, const Item& item) {
  std::string out(kHashSize, '\0');
  for (const KeyAttribute& part : schema.partition) append_ordered(out, item.at(part.name));
  fill_hash(out);
  for (const KeyAttribute& part : schema.sort) append_ordered(out, item.at(part.name));
  return out;
}

std::string index_place(const KeySchema& table, const KeySchema& index, const Item& item) {
  return place(index, item).append(tie_break(table, index, item));
}

std::uint32_t partition_hash(std::string_view place) {
  return static_cast<std::uint32_t>(BinaryReader{place}.fixed(kHashSize));
}

std::uint32_t segment_of(std::string_view place, std::uint32_t total) {
  return static_cast<std::uint32_t>((std::uint64_t{partition_hash(place)} * total) >> 32);
}

Range query(const std::string& prefix, const KeyRange& range) {
  std::string common(kHashSize, '\0');
  for (const Value& value : range.partition) append_ordered(common, value);
  fill_hash(common);
  common.insert(0, prefix);
  for (const Value& value : range.sort_prefix) append_ordered(common, value);
  if (range.begins_with) append_escaped(common, range.begins_with->bytes());

  Range selected = starting_with(common);
  if (range.lower) {
    const Range equal = with_next_value(common, range.lower->value);
    selected.begin = range.lower->inclusive ? equal.begin : equal.end;
  }
  if (range.upper) {
    const Range equal = with_next_value(common, range.upper->value);
    selected.end = range.upper->inclusive ? equal.end : equal.begin;
  }
  return selected;
}

Range segment(const std::string& prefix, std::uint32_t index, std::uint32_t total) {
  return {segment_start(prefix, index, total), segment_start(prefix, index + 1, total)};
}

std::string items(TableId table) { return table_data(table) + 'i'; }

std::string index_entries(TableId table, IndexId index) {
  std::string key = table_data(table) + 'x';
  append_fixed(key, index, sizeof(IndexId));
  return key;
}

std::string expiry_entries(TableId table) { return table_data(table) + 'e'; }
std::string tombstones(TableId table) { return table_data(table) + 't'; }

std::string receipts(TableId table) { return table_data(table) + 'k'; }
std::string changes(TableId table) { return with_id("l", table); }

std::vector<std::string> data_spaces(TableId table, const std::vector<IndexId>& indexes) {
  std::vector spaces{items(table), expiry_entries(table), tombstones(table), receipts(table)};
  for (const IndexId index : indexes) spaces.push_back(index_entries(table, index));
  return spaces;
}

TableId owner_of(std::string_view space) { return BinaryReader{space.substr(1)}.fixed(); }

std::string records(std::string_view sandbox) {
  std::string key{kRecords};
  append_sized(key, sandbox);
  return key;
}

std::string records(std::string_view sandbox, std::string_view kind) {
  std::string key = records(sandbox);
  append_sized(key, kind);
  return key;
}

std::string change(TableId table, std::uint64_t sequence) {
  std::string key = changes(table);
  append_fixed(key, sequence);
  return key;
}

std::string definition(TableId table) { return with_id(kDefinitions, table); }
std::string progress(TableId table) { return with_id("p", table); }
std::string clock(std::string_view sandbox) { return concat(kClocks, sandbox); }
std::string counter(std::string_view name) { return concat('c', name); }

}  // namespace sandglass::keys
