#include "inputs/items/json_values.h"

#include "base/text.h"
#include "inputs/documents/input_error.h"
#include "inputs/documents/words.h"

namespace sandglass::inputs {
namespace {

// Above the text of any item, which could otherwise be taken for a wrapper.
constexpr std::size_t kCutBytes = std::size_t{4} << 20;

}  // namespace

JsonValues::JsonValues(const InputFile& file, Test wraps_items)
    : name_{file.path.string()}, wraps_items_{wraps_items}, text_{file.open()}, origin_{&file} {}

std::optional<JsonDocument> JsonValues::next() {
  try {
    const bool resumes = !closers_.empty();
    if (!resumes && !skip_to_object()) return std::nullopt;
    start_ = position();
    origin_.line = start_.line;
    std::optional<JsonDocument> object = read_object();
    const bool is_alone = std::exchange(is_first_, false) && text_.line() > start_.line;
    origin_.is_line_exact = resumes || (!in_array_ && !is_alone);
    origin_.stored_bytes = text_.stored_bytes_read();
    origin_.text_bytes += text_.end_record();
    return object;
  } catch (const backup::UnreadableInput& fault) {
    // The text's encoding is judged before any of it is read.
    if (text_.end_record() == 0 && std::string_view{fault.what()}.ends_with("UTF-8")) {
      throw not_utf8(name_);
    }
    throw InputError{concat(name_, ':', start_.line), fault.what()};
  } catch (const backup::FileError& fault) {
    throw InputError{name_, fault.what()};
  }
}

void JsonValues::consume(std::string_view bytes) {
  text_.consume(bytes.size());
  column_ = bytes.ends_with('\n') || bytes.ends_with('\r') ? 1 : column_ + bytes.size();
}

bool JsonValues::skip_to_object() {
  for (std::string_view piece; !(piece = text_.peek()).empty();) {
    const std::size_t blanks = std::min(piece.find_first_not_of(kBlanks), piece.size());
    if (blanks > 0 || pass_punctuation(piece.front())) {
      consume(piece.substr(0, std::max<std::size_t>(blanks, 1)));
      continue;
    }
    origin_.part = in_array_ ? concat(": element ", ++element_) : "";
    if (wants_comma_ ||
        std::string_view{"{[\"-0123456789"}.find(piece.front()) == std::string::npos) {
      throw InputError{position().in(name_), json_fault(piece, after_comma_)};
    }
    if (piece.front() != '{') {
      throw InputError{in_array_ ? name_ + origin_.part : position().in(name_),
                       "expected a JSON object"};
    }
    wants_comma_ = in_array_;
    after_comma_ = false;
    object_.clear();
    list_bounds_.clear();
    reopened_ = open_lists_ = 0;
    may_cut_ = true;
    return true;
  }
  if (in_array_) throw InputError{position().in(name_), json_fault("", false)};
  return false;
}

// Says whether `c` belongs to the file's own array.
bool JsonValues::pass_punctuation(char c) {
  if (in_array_ ? c == ']' && !after_comma_ : c == '[') {
    in_array_ = !in_array_;
    wants_comma_ = false;
    element_ = 0;
    return true;
  }
  if (c != ',' || !wants_comma_) return false;
  wants_comma_ = false;
  after_comma_ = true;
  return true;
}

std::optional<JsonDocument> JsonValues::read_object() {
  for (;;) {
    const std::string_view piece = text_.peek();
    const std::string_view taken = piece.substr(0, scan(piece));
    object_ += taken;
    consume(taken);
    // At the end of the file, the parser says what is missing.
    if (piece.empty() || closers_.empty()) break;
    if (taken.size() == piece.size()) continue;
    if (std::optional<JsonDocument> part = cut()) return part;
  }
  JsonDocument whole = parse(object_);
  if (reopened_ > 0 && !named_table_ && whole.root()["TableName"]) {
    throw InputError{name_, "in a file this large, put TableName before Items"};
  }
  return whole;
}

// Gives how much of `piece` to take: up to the object's end, or to a comma at which to cut it. It
// follows only strings and brackets, and leaves judging the text to the parser.
std::size_t JsonValues::scan(std::string_view piece) {
  for (std::size_t at = 0; at < piece.size(); ++at) {
    const char c = piece[at];
    const std::size_t offset = object_.size() + at;
    if (strings_.take(c)) continue;
    if (c == '{') {
      closers_ += '}';
    } else if (c == '[') {
      closers_ += ']';
      if (open_lists_++ == 0) list_bounds_.push_back(offset + 1);
    } else if (c == '}' || c == ']') {
      if (closers_.back() == ']' && --open_lists_ == 0) list_bounds_.push_back(offset);
      closers_.pop_back();
      if (closers_.empty()) return at + 1;
    } else if (c == ',' && offset > reopened_ + kCutBytes && may_cut_ && open_lists_ == 1 &&
               closers_.back() == ']') {
      return at;
    }
  }
  return piece.size();
}

// Closes what is open, and keeps the text that leads into the list for the next part.
std::optional<JsonDocument> JsonValues::cut() {
  JsonDocument part = parse(object_ + std::string{closers_.rbegin(), closers_.rend()});
  may_cut_ = wraps_items_(part.root());
  if (!may_cut_) return std::nullopt;
  consume(",");
  named_table_ = static_cast<bool>(part.root()["TableName"]);
  std::string opening = object_.substr(0, list_bounds_.front());
  for (std::size_t at = 1; at + 1 < list_bounds_.size(); at += 2) {
    opening.append(object_, list_bounds_[at], list_bounds_[at + 1] - list_bounds_[at]);
  }
  object_ = std::move(opening);
  reopened_ = object_.size();
  list_bounds_ = {reopened_};
  return part;
}

JsonDocument JsonValues::parse(std::string_view text) {
  return parse_json(text, name_, start_, reopened_);
}

}  // namespace sandglass::inputs
