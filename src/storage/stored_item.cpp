#include "storage/stored_item.h"

#include "base/ensure.h"
#include "base/json_writer.h"
#include "model/item_size.h"

namespace sandglass {
namespace {

void append_value(std::string& out, const Value& value) {
  out += static_cast<char>(value.type());
  switch (value.type()) {
    case ValueType::String:
    case ValueType::Binary: append_sized(out, value.bytes()); break;
    case ValueType::Number:
      out += static_cast<char>(value.number().negative());
      out += static_cast<char>(value.number().exponent() - Number::kMinExponent);
      append_sized(out, value.number().digits());
      break;
    case ValueType::Bool: out += static_cast<char>(value.flag()); break;
    case ValueType::Null: break;
    case ValueType::Map: append_item(out, value.map()); break;
    default:
      append_varint(out, value.elements().size());
      for (const Value& element : value.elements()) append_value(out, element);
  }
}

Number read_number(BinaryReader& in) {
  const bool negative = in.byte() != 0;
  const int exponent = in.byte() + Number::kMinExponent;
  const std::string_view digits = in.sized();
  if (digits.size() > Number::kMaxDigits || digits.starts_with('0')) BinaryReader::damaged();
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') BinaryReader::damaged();
  }
  return {negative, digits, exponent};
}

Item read_attributes(BinaryReader& in, std::size_t level);

inline ValueType read_type(BinaryReader& in, std::size_t level) {
  const auto type = static_cast<ValueType>(in.byte());
  // A set's members lie one level below the deepest value.
  if (type > ValueType::BinarySet || level > kMaxNesting + 1) BinaryReader::damaged();
  return type;
}

Value read_value(BinaryReader& in, std::size_t level) {
  const ValueType type = read_type(in, level);
  switch (type) {
    case ValueType::String: return Value::of_string(std::string{in.sized()});
    case ValueType::Binary: return Value::of_binary(std::string{in.sized()});
    case ValueType::Number: return Value::of_number(read_number(in));
    case ValueType::Bool: return Value::of_bool(in.byte() != 0);
    case ValueType::Null: return {};
    case ValueType::Map: return Value::of_map(read_attributes(in, level + 1));
    default: break;
  }
  std::vector<Value> elements(in.count());
  for (Value& element : elements) {
    element = read_value(in, level + 1);
    if (is_set(type) && element.type() != member_type(type)) BinaryReader::damaged();
  }
  return is_set(type) ? Value::of_set(type, std::move(elements))
                      : Value::of_list(std::move(elements));
}

Item read_attributes(BinaryReader& in, std::size_t level) {
  const std::size_t count = in.count();
  std::vector<Attribute> attributes;
  attributes.reserve(count);
  while (attributes.size() < count) {
    attributes.push_back({std::string{in.sized()}, read_value(in, level)});
  }
  return Item{std::move(attributes)};
}

// Says whether the next value is a string, and if so passes over its type. Most values are strings,
// so they get a short way.
inline bool take_string_tag(BinaryReader& in) {
  if (!in.rest().starts_with(static_cast<char>(ValueType::String))) return false;
  in.byte();
  return true;
}

// Passes over a value and gives its size.
std::size_t measure_value(BinaryReader& in, std::size_t level) {
  const ValueType type = read_type(in, level);
  switch (type) {
    case ValueType::String:
    case ValueType::Binary: return in.sized().size();
    case ValueType::Number: {
      const bool negative = in.byte() != 0;
      const int exponent = in.byte() + Number::kMinExponent;
      return size_of_number(negative, in.sized().size(), exponent);
    }
    case ValueType::Bool: return in.take(1).size();
    case ValueType::Null: return 1;
    default: break;
  }
  const std::size_t count = in.count();
  std::size_t size = is_set(type) ? 0 : document_overhead(count);
  for (std::size_t left = count; left > 0; --left) {
    if (type == ValueType::Map) size += in.sized().size();
    size += measure_value(in, level + 1);
  }
  return size;
}

void write_attributes(BinaryReader& in, std::size_t level, JsonWriter& out);

// Writes what stands under the type's tag in DynamoDB JSON.
void write_content(BinaryReader& in, ValueType type, std::size_t level, JsonWriter& out);

void write_value(BinaryReader& in, std::size_t level, JsonWriter& out) {
  if (take_string_tag(in)) {
    out.begin_object().member("S", in.sized()).end_object();
    return;
  }
  const ValueType type = read_type(in, level);
  write_content(in, type, level, out.begin_object().key(type_tag(type)));
  out.end_object();
}

void write_content(BinaryReader& in, ValueType type, std::size_t level, JsonWriter& out) {
  switch (type) {
    case ValueType::String: out.value(in.sized()); return;
    case ValueType::Binary: out.binary(in.sized()); return;
    case ValueType::Number: out.value(read_number(in).to_string()); return;
    case ValueType::Bool: out.value(in.byte() != 0); return;
    case ValueType::Null: out.value(true); return;
    case ValueType::Map: write_attributes(in, level + 1, out); return;
    default: break;
  }
  out.begin_array();
  for (std::size_t left = in.count(); left > 0; --left) {
    if (type == ValueType::List) {
      write_value(in, level + 1, out);
    } else {
      if (read_type(in, level + 1) != member_type(type)) BinaryReader::damaged();
      write_content(in, member_type(type), level + 1, out);
    }
  }
  out.end_array();
}

void write_attributes(BinaryReader& in, std::size_t level, JsonWriter& out) {
  out.begin_object();
  for (std::size_t left = in.count(); left > 0; --left) write_value(in, level, out.key(in.sized()));
  out.end_object();
}

// A reader that is at the item within a stored item.
BinaryReader item_within(std::string_view stored) {
  BinaryReader in{stored};
  in.take(sizeof(std::uint64_t));
  if (in.varint() != 0) in.sized();
  return in;
}

}  // namespace

void append_item(std::string& out, const Item& item) {
  append_varint(out, item.size());
  for (const auto& [name, value] : item) {
    append_sized(out, name);
    append_value(out, value);
  }
}

Item read_item(BinaryReader& in) { return read_attributes(in, 1); }

void append_stamp(std::string& out, const std::optional<Stamp>& stamp) {
  ensure(!stamp || stamp->counter != 0, "stamp counters start at 1");
  append_varint(out, stamp ? stamp->counter : 0);
  if (stamp) append_sized(out, stamp->region);
}

std::optional<Stamp> read_stamp(BinaryReader& in) {
  const std::uint64_t counter = in.varint();
  if (counter == 0) return std::nullopt;
  return Stamp{std::string{in.sized()}, counter};
}

std::string encode_stored_item(const Item& item, Time written_at,
                               const std::optional<Stamp>& stamp) {
  std::string out;
  out.reserve(256);
  append_fixed(out, epoch_micros(written_at));
  append_stamp(out, stamp);
  append_item(out, item);
  return out;
}

StoredItem decode_stored_item(std::string_view bytes) {
  BinaryReader in{bytes};
  StoredItem stored;
  stored.written_at = BinaryReader::time(in.fixed());
  stored.stamp = read_stamp(in);
  stored.item = read_item(in);
  in.expect_end();
  return stored;
}

std::size_t stored_item_size(std::string_view bytes) {
  BinaryReader in = item_within(bytes);
  std::size_t size = 0;
  for (std::size_t left = in.count(); left > 0; --left) {
    size += in.sized().size();
    size += take_string_tag(in) ? in.sized().size() : measure_value(in, 1);
  }
  return size;
}

void write_stored_item(std::string_view bytes, JsonWriter& out) {
  BinaryReader in = item_within(bytes);
  write_attributes(in, 1, out);
  in.expect_end();
}

std::string encode_tombstone(const LastWrite& tombstone) {
  std::string out;
  append_fixed(out, epoch_micros(tombstone.time));
  append_stamp(out, tombstone.stamp);
  return out;
}

LastWrite decode_tombstone(std::string_view bytes) {
  BinaryReader in{bytes};
  const Time time = BinaryReader::time(in.fixed());
  const std::optional<Stamp> stamp = read_stamp(in);
  if (!stamp) BinaryReader::damaged();
  in.expect_end();
  return {*stamp, time};
}

}  // namespace sandglass
