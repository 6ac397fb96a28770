#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace rocksdb {
struct Options;
}

namespace sandglass {

enum class Access : std::uint8_t {
  // Write, and make the database if there is none.
  Create,
  Write,
  // Write, having given up whatever follows the first damage in the write-ahead log.
  Salvage,
  // No file changes.
  Read,
};

struct DiskOptions {
  std::string directory;
  // Flush each write to the device.
  bool sync = false;
  Access access = Access::Create;
  // For tests, which put a faulty file system underneath.
  std::function<void(rocksdb::Options&)> adjust;
};

}  // namespace sandglass
