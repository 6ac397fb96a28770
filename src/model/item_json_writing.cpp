#include "base/json_writer.h"
#include "model/item.h"

namespace sandglass {
namespace {

void write_scalar(JsonWriter& out, const Value& scalar) {
  switch (scalar.type()) {
    case ValueType::Number: out.value(scalar.number().to_string()); break;
    case ValueType::Binary: out.binary(scalar.bytes()); break;
    default: out.value(scalar.bytes());
  }
}

}  // namespace

void write_json(JsonWriter& out, const Value& attribute) {
  out.begin_object().key(type_tag(attribute.type()));
  switch (attribute.type()) {
    case ValueType::String:
    case ValueType::Number:
    case ValueType::Binary: write_scalar(out, attribute); break;
    case ValueType::Bool: out.value(attribute.flag()); break;
    case ValueType::Null: out.value(true); break;
    case ValueType::Map: out.value(attribute.map()); break;
    case ValueType::List:
      out.begin_array();
      for (const Value& element : attribute.elements()) out.value(element);
      out.end_array();
      break;
    default:
      out.begin_array();
      for (const Value& element : attribute.elements()) write_scalar(out, element);
      out.end_array();
  }
  out.end_object();
}

void write_json(JsonWriter& out, const Item& item) {
  out.begin_object();
  for (const Attribute& attribute : item) out.member(attribute.name, attribute.value);
  out.end_object();
}

}  // namespace sandglass
