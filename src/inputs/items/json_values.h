#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_strings.h"
#include "inputs/documents/json_text.h"
#include "inputs/items/input_files.h"

namespace sandglass::inputs {

// The objects of a JSON file, one at a time: those that follow one another, and the elements of an
// array. A large object that only wraps lists of items comes as several of the same form, so memory
// does not follow the file's size.
class JsonValues {
 public:
  using Test = bool (*)(JsonView object);

  // `file` outlives this.
  JsonValues(const InputFile& file, Test wraps_items);

  // Empty at the end. Throws InputError.
  std::optional<JsonDocument> next();

  // Of the latest object.
  const Origin& origin() const { return origin_; }
  std::string_view text() const { return object_; }

 private:
  bool skip_to_object();
  bool pass_punctuation(char c);
  std::optional<JsonDocument> read_object();
  std::size_t scan(std::string_view piece);
  std::optional<JsonDocument> cut();
  JsonDocument parse(std::string_view text);
  void consume(std::string_view bytes);
  TextPosition position() const { return {text_.line(), column_}; }

  std::string name_;
  Test wraps_items_;
  backup::InputText text_;
  std::uint64_t column_ = 1;
  Origin origin_;
  bool is_first_ = true;

  // Within the file's own array.
  bool in_array_ = false;
  bool wants_comma_ = false;
  bool after_comma_ = false;
  std::uint64_t element_ = 0;

  // Within an object. After a cut, its first `reopened_` bytes repeat what led into the list.
  std::string object_;
  TextPosition start_;
  std::size_t reopened_ = 0;
  std::string closers_;
  std::size_t open_lists_ = 0;
  // Where the content of each outermost list starts and, if it has ended, ends.
  std::vector<std::size_t> list_bounds_;
  JsonStrings strings_;
  bool may_cut_ = true;
  bool named_table_ = false;
};

}  // namespace sandglass::inputs
