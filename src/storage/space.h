#pragma once

#include <cstddef>
#include <string_view>

// A space is the keys under one prefix that are shared or dropped as a whole: a table's items, the
// entries of one index, its change log, and so on. storage/keys.h makes those prefixes.
namespace sandglass {

// The first bytes of the keys that lie in a space.
inline constexpr std::string_view kSpaceTags = "dl";
// The first byte of the keys that an engine keeps for itself.
inline constexpr std::string_view kEngineTag = "y";

// The prefix of the space that `key` lies in. It is empty for the common space, which has all other
// keys.
constexpr std::string_view space_of(std::string_view key) {
  constexpr std::size_t kTagAndTable = 9;
  constexpr std::size_t kIndexId = 4;
  if (key.starts_with('l')) return key.substr(0, kTagAndTable);
  if (!key.starts_with('d')) return {};
  const bool is_index = key.size() > kTagAndTable && key[kTagAndTable] == 'x';
  return key.substr(0, kTagAndTable + 1 + (is_index ? kIndexId : 0));
}

}  // namespace sandglass
