#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sandglass {

constexpr std::size_t base64_size(std::size_t bytes) { return (bytes + 2) / 3 * 4; }
// Writes `base64_size` characters, and then a zero byte.
void write_base64(std::string_view bytes, char* out);
std::string encode_base64(std::string_view bytes);
// Empty unless `text` is padded base64.
std::optional<std::string> decode_base64(std::string_view text);

std::uint32_t crc32_of(std::string_view bytes);

// For ids that only need to differ; not for secrets.
std::uint64_t random_bits();
std::string random_uuid();
// `hex` is 32 hexadecimal digits.
std::string as_uuid(std::string_view hex);

}  // namespace sandglass
