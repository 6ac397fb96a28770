#pragma once

#include <memory>

#include "storage/disk/disk_options.h"
#include "storage/engine.h"

namespace sandglass {

// An engine over RocksDB. Its spaces share their keys as layers, which disk/stacks.h describes.
// Throws StorageError, saying what to do, if the database cannot be opened.
std::unique_ptr<Engine> open_disk_engine(const DiskOptions& options);

}  // namespace sandglass
