#include "base/bytes.h"

#include "harness/catch.h"

namespace sandglass::test {
namespace {

TEST_CASE("Base64 is padded, and gives back every byte at every length") {
  CHECK(encode_base64("f") == "Zg==");
  CHECK(encode_base64("fo") == "Zm8=");
  CHECK(encode_base64("\xfb\xff\xfe") == "+//+");
  std::string bytes;
  for (int next = 0; next <= 256; ++next) {
    REQUIRE(decode_base64(encode_base64(bytes)) == bytes);
    bytes += static_cast<char>(next);
  }
}

TEST_CASE("Text that is nearly base64 is refused") {
  for (const char* text : {"Zg", "Zg=", "Z===", "====", "Z=g=", "Zg==Zg==", " Zm8", "Zm8\n", "-__-",
                           "Zm\xc3\xa9", "Z", "Z!==", "Zm!=", "Zm8!Zg=="}) {
    INFO(text);
    CHECK_FALSE(decode_base64(text).has_value());
  }
}

}  // namespace
}  // namespace sandglass::test
