#pragma once

#include <rocksdb/status.h>

#include <algorithm>
#include <string>

namespace sandglass {

// For error messages, which are one line. Some versions of RocksDB break theirs.
inline std::string one_line(const rocksdb::Status& status) {
  std::string text = status.ToString();
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace sandglass
