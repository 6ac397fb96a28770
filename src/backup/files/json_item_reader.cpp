#include "backup/files/json_item_reader.h"

#include "base/json_strings.h"
#include "base/text.h"
#include "model/error.h"
#include "model/item_json.h"

namespace sandglass::backup {
namespace {

// Finds where a JSON object ends, and leaves judging it to the parser.
class ObjectEnd {
 public:
  // How much of `piece` belongs to the object.
  std::size_t scan(std::string_view piece) {
    for (std::size_t at = 0; at < piece.size(); ++at) {
      const char c = piece[at];
      if (strings_.take(c)) continue;
      if (c == '{') {
        ++depth_;
      } else if (c == '}' && --depth_ == 0) {
        return at + 1;
      }
    }
    return piece.size();
  }

  bool reached() const { return depth_ == 0; }

 private:
  std::size_t depth_ = 0;
  JsonStrings strings_;
};

JsonDocument parse(std::string_view text) {
  try {
    return JsonDocument{text};
  } catch (const JsonError& error) {
    throw is_utf8(text) ? UnreadableInput{error.what()} : not_utf8();
  }
}

}  // namespace

std::optional<InputRecord> JsonItemReader::next() {
  if (!skip_to_object()) return std::nullopt;
  read_object();
  InputRecord record{.line = line_, .bytes = text_.end_record(), .json = parse(object_)};
  const JsonView root = record.json->root();
  if (!root["Item"] && root["Keys"] && root["Metadata"]) {
    throw UnreadableInput{"this is an incremental export, which holds changes and not items"};
  }
  if (!root["Item"]) {
    record.problem = R"(the object has no "Item"; each item is written {"Item":{...}})";
    return record;
  }
  try {
    record.item = decode_item(root["Item"]);
  } catch (const ApiError& error) {
    record.problem = error.message();
  }
  return record;
}

bool JsonItemReader::skip_to_object() {
  for (std::string_view piece; !(piece = text_.peek()).empty();) {
    line_ = text_.line();
    const std::size_t start = piece.find_first_not_of(" \t\r\n");
    text_.consume(std::min(start, piece.size()));
    if (start == std::string_view::npos) continue;
    if (piece[start] == '{') return true;
    throw UnreadableInput{concat(R"(expected {"Item":{...}} for each item)",
                                 piece[start] == '[' ? ", and not a JSON array" : "")};
  }
  return false;
}

void JsonItemReader::read_object() {
  object_.clear();
  ObjectEnd end;
  do {
    const std::string_view piece = text_.peek();
    if (piece.empty()) throw UnreadableInput{"the JSON object that starts here is never closed"};
    const std::size_t length = end.scan(piece);
    object_.append(piece, 0, length);
    text_.consume(length);
  } while (!end.reached());
}

}  // namespace sandglass::backup
