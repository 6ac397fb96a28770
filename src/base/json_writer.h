#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/time.h"

namespace sandglass {

class JsonView;
class JsonWriter;

// A type joins in by declaring `write_json` beside itself, which writes exactly one value.
template <class Content>
concept WritesJson =
    requires(JsonWriter& out, const Content& content) { write_json(out, content); };

// Appends JSON to a string, placing commas itself. The caller balances objects and arrays.
class JsonWriter {
 public:
  JsonWriter& key(std::string_view name);
  JsonWriter& begin_object();
  JsonWriter& begin_object(std::string_view name) { return key(name).begin_object(); }
  JsonWriter& end_object();
  JsonWriter& begin_array();
  JsonWriter& begin_array(std::string_view name) { return key(name).begin_array(); }
  JsonWriter& end_array();

  // `text` is UTF-8.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(double number);
  // As epoch seconds, to the millisecond.
  JsonWriter& value(Time time);
  JsonWriter& value(const WritesJson auto& content) {
    write_json(*this, content);
    return *this;
  }
  JsonWriter& value(JsonView parsed);
  template <std::integral Integer>
  JsonWriter& value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      return raw(number ? "true" : "false");
    } else {
      return raw(std::to_string(number));
    }
  }
  // As a string in base64.
  JsonWriter& binary(std::string_view bytes);
  // `json` is one well-formed value.
  JsonWriter& raw(std::string_view json);

  template <class Content>
  JsonWriter& member(std::string_view name, const Content& content) {
    return key(name).value(content);
  }

  std::string take();

 private:
  // Where the next `bytes` go. They count as written.
  char* extend(std::size_t bytes);
  void append(std::string_view bytes);
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  void separate();
  void quote(std::string_view text);

  // Its first `size_` bytes are written. The rest is room, so that most appends are a plain copy.
  std::string out_;
  std::size_t size_ = 0;
  bool after_value_ = false;
};

}  // namespace sandglass
