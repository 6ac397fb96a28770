#include <random>

#include "base/excerpt.h"
#include "base/json_error.h"
#include "base/json_view.h"
#include "base/json_writer.h"
#include "harness/catch.h"

namespace sandglass::test {
namespace {

std::string rewritten(std::string_view text) {
  return JsonWriter{}.value(JsonDocument{text}.root()).take();
}

// Counted from 1, or 0 for text that is JSON.
std::size_t wrong_byte(std::string_view text) {
  try {
    rewritten(text);
    return 0;
  } catch (const JsonSyntaxError& error) {
    return error.byte();
  }
}

TEST_CASE("numbers keep their text, and containers their children", "[json]") {
  const std::string text =
      R"({"a":[-1,0.10,-1.5e-300,123456789012345678901234567890123456789,[],{}],"":{"b":[null,true]}})";
  CHECK(rewritten(text) == text);
  CHECK(JsonDocument{text}.root()["a"].size() == 6);
  CHECK(rewritten("-12") == "-12");
}

TEST_CASE("each character is escaped if it must be, wherever it stands", "[json]") {
  for (int code = 0; code < 0x80; ++code) {
    const char c = static_cast<char>(code);
    const bool plain = code >= 0x20 && c != '"' && c != '\\';
    for (std::size_t before = 0; before < 50; ++before) {
      const std::string text = concat(std::string(before, 'x'), c, "ééééé");
      const std::string json = JsonWriter{}.value(text).take();
      REQUIRE((json == concat('"', text, '"')) == plain);
      REQUIRE(JsonDocument{json}.root().text() == text);
    }
  }
}

TEST_CASE("a long text is written whole, however thick its escapes lie", "[json]") {
  std::mt19937_64 random{1};
  for (const std::uint64_t one_in : {1, 2, 7, 40, 5000}) {
    std::string text;
    for (std::uint64_t left = 12'000 + (random() % 64); left > 0; --left) {
      text += random() % one_in == 0 ? "\"\\\n\x01"[random() % 4] : "abcdefgh"[random() % 8];
    }
    REQUIRE(JsonDocument{JsonWriter{}.value(text).take()}.root().text() == text);
  }
  const std::string longest(9000, '\x1f');
  CHECK(JsonDocument{JsonWriter{}.value(longest).take()}.root().text() == longest);
}

TEST_CASE("a long name or string with many escapes is read whole", "[json]") {
  std::string escaped;
  std::string meant;
  for (int i = 0; i < 5000; ++i) {
    escaped += concat(i, R"(\n\u00e9\ud83d\ude00)");
    meant += concat(i, "\né😀");
  }
  const JsonDocument document{concat("{\"", escaped, "\":\"", escaped, "\"}")};
  CHECK(document.root()[meant].text() == meant);
}

TEST_CASE("a syntax error names its byte", "[json]") {
  CHECK(wrong_byte("\xef\xbb\xbf{} \r\n") == 0);
  CHECK(wrong_byte("") == 1);
  CHECK(wrong_byte("[1,]") == 4);
  CHECK(wrong_byte("[1") == 3);
  CHECK(wrong_byte("{} {}") == 4);
  CHECK(wrong_byte({"{}\0", 3}) == 3);
  CHECK(wrong_byte("[\"\xff\"]") == 3);
  CHECK(wrong_byte(R"(["\ud83d and no more"])") > 0);
}

TEST_CASE("an excerpt ends before the first byte that is not UTF-8", "[json]") {
  CHECK(excerpt("aé", 3) == "aé");
  CHECK(excerpt("aé", 2) == "a...");
  CHECK(excerpt("a\xff and more", 20) == "a...");
}

}  // namespace
}  // namespace sandglass::test
