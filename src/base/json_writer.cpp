#include "base/json_writer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "base/bytes.h"
#include "base/json_view.h"
#include "base/text.h"

namespace sandglass {
namespace {

bool needs_escape(char c) { return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\'; }

constexpr std::size_t kBlock = 16;

// The same test, of a block of bytes at once: each half has a bit set in each byte that passes it.
// GCC and Clang give every processor its vector code.
inline std::array<std::uint64_t, 2> marks_in(const char* block) {
  static_assert(std::endian::native == std::endian::little);
  using Bytes = unsigned char __attribute__((vector_size(kBlock)));
  Bytes bytes;
  std::memcpy(&bytes, block, kBlock);
  return std::bit_cast<std::array<std::uint64_t, 2>>(
      ((bytes < 0x20) | (bytes == '"') | (bytes == '\\')) & 1);
}

inline bool is_plain_block(const char* block) {
  const auto [low, high] = marks_in(block);
  return (low | high) == 0;
}

// Whether all of `text` stands for itself in a JSON string.
inline bool is_plain(std::string_view text) {
  if (text.size() < kBlock) return std::ranges::none_of(text, needs_escape);
  const std::size_t last_block = text.size() - kBlock;
  for (std::size_t start = 0; start < last_block; start += kBlock) {
    if (!is_plain_block(text.data() + start)) return false;
  }
  return is_plain_block(text.data() + last_block);
}

constexpr std::size_t kLongestEscape = 6;

// Gives the end of what it wrote.
inline char* write_escape(char c, char* out) {
  *out++ = '\\';
  if (c == '"' || c == '\\' || c == '\n') {
    *out++ = c == '\n' ? 'n' : c;
    return out;
  }
  const std::array digits{'u', '0', '0', static_cast<char>('0' + (c >> 4)),
                          "0123456789abcdef"[c & 0xf]};
  return std::ranges::copy(digits, out).out;
}

// The same for all of `text`.
char* write_escaped(std::string_view text, char* out) {
  const char* in = text.data();
  const char* const end = in + text.size();
  // Whole blocks are copied, and what lies past an escape is then copied again.
  for (; end - in >= static_cast<std::ptrdiff_t>(2 * kBlock); in += kBlock) {
    std::memcpy(out, in, kBlock);
    std::size_t done = 0;
    const auto escape_half = [&](std::uint64_t marks, std::size_t first) {
      for (; marks != 0; marks &= marks - 1) {
        const std::size_t at = first + (std::countr_zero(marks) / 8);
        out = write_escape(in[at], out + at - done);
        done = at + 1;
        std::memcpy(out, in + done, kBlock);
      }
    };
    const auto [low, high] = marks_in(in);
    if ((low | high) != 0) {
      escape_half(low, 0);
      escape_half(high, kBlock / 2);
    }
    out += kBlock - done;
  }
  for (; in < end; ++in) out = needs_escape(*in) ? write_escape(*in, out) : std::copy_n(in, 1, out);
  return out;
}

// Room is filled with zeros, so more of it would touch pages that may never be needed.
[[gnu::noinline]] void make_room(std::string& out, std::size_t size) {
  constexpr std::size_t kMostRoom = 4096;
  out.resize(size + std::min(3 * size + 8, kMostRoom));
}

}  // namespace

inline char* JsonWriter::extend(std::size_t bytes) {
  const std::size_t start = std::exchange(size_, size_ + bytes);
  if (size_ > out_.size()) make_room(out_, size_);
  return out_.data() + start;
}

inline void JsonWriter::append(std::string_view bytes) {
  std::ranges::copy(bytes, extend(bytes.size()));
}

inline void JsonWriter::separate() {
  if (std::exchange(after_value_, true)) *extend(1) = ',';
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  *extend(1) = bracket;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  *extend(1) = bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  quote(name);
  *extend(1) = ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::begin_object() { return open('{'); }
JsonWriter& JsonWriter::end_object() { return close('}'); }
JsonWriter& JsonWriter::begin_array() { return open('['); }
JsonWriter& JsonWriter::end_array() { return close(']'); }

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  quote(text);
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  const std::string_view text{digits.data(), end};
  raw(text);
  // Some clients choose a type by whether there is a fraction.
  if (text.find_first_of(".e") == std::string_view::npos) append(".0");
  return *this;
}

JsonWriter& JsonWriter::value(Time time) {
  const auto millis = static_cast<std::uint64_t>(epoch_millis(time));
  return raw(concat(millis / 1000, '.', padded_decimal(millis % 1000, 3)));
}

JsonWriter& JsonWriter::value(JsonView parsed) {
  switch (parsed.kind()) {
    case JsonKind::Missing:
    case JsonKind::Null: return raw("null");
    case JsonKind::String: return value(parsed.text());
    case JsonKind::Array:
      begin_array();
      for (const JsonView element : parsed) value(element);
      return end_array();
    case JsonKind::Object:
      begin_object();
      for (const JsonView child : parsed) member(child.key(), child);
      return end_object();
    default: return raw(parsed.text());
  }
}

JsonWriter& JsonWriter::binary(std::string_view bytes) {
  separate();
  const std::size_t size = base64_size(bytes.size());
  char* start = extend(size + 2);
  write_base64(bytes, start + 1);
  start[0] = start[size + 1] = '"';
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  append(json);
  return *this;
}

std::string JsonWriter::take() {
  out_.resize(std::exchange(size_, 0));
  return std::move(out_);
}

void JsonWriter::quote(std::string_view text) {
  if (is_plain(text)) {
    char* start = extend(text.size() + 2);
    start[0] = start[text.size() + 1] = '"';
    // Most keys are a type's tag, for which a call of memcpy would be most of the work.
    if (text.size() == 1) {
      start[1] = text.front();
    } else {
      std::ranges::copy(text, start + 1);
    }
    return;
  }
  *extend(1) = '"';
  // Growing piece by piece would copy a long text several times.
  if (out_.capacity() < size_ + text.size()) out_.reserve(2 * (size_ + text.size()));
  constexpr std::size_t kPiece = 4096;
  for (std::size_t start = 0; start < text.size(); start += kPiece) {
    const std::string_view piece = text.substr(start, kPiece);
    const char* end = write_escaped(piece, extend(piece.size() * kLongestEscape));
    size_ = end - out_.data();
  }
  *extend(1) = '"';
}

}  // namespace sandglass
