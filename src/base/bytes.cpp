#include "base/bytes.h"

#include <libdeflate.h>
#include <modp_b64.h>

#include <random>

#include "base/text.h"

namespace sandglass {

void write_base64(std::string_view bytes, char* out) {
  modp_b64_encode(out, bytes.data(), bytes.size());
}

std::string encode_base64(std::string_view bytes) {
  std::string text(base64_size(bytes.size()), '=');
  write_base64(bytes, text.data());
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  // The library reads four bytes before it looks at the length.
  if (text.size() < 4) return text.empty() ? std::optional<std::string>{""} : std::nullopt;
  std::string bytes(modp_b64_decode_len(text.size()), '\0');
  const std::size_t size = modp_b64_decode(bytes.data(), text.data(), text.size());
  if (size == std::string::npos) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

std::uint32_t crc32_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::uint64_t random_bits() {
  thread_local std::mt19937_64 generator = [] {
    std::random_device device;
    return std::mt19937_64{(std::uint64_t{device()} << 32) | device()};
  }();
  return generator();
}

std::string random_uuid() {
  return as_uuid(padded_hex(random_bits(), 16) + padded_hex(random_bits(), 16));
}

std::string as_uuid(std::string_view hex) {
  return concat(hex.substr(0, 8), '-', hex.substr(8, 4), "-4", hex.substr(13, 3), "-8",
                hex.substr(17, 3), '-', hex.substr(20));
}

}  // namespace sandglass
