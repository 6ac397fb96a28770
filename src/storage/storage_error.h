#pragma once

#include <stdexcept>

namespace sandglass {

// The data cannot be opened, read or written, or is damaged.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The disk is full or failing. Nothing was written, the cause is in the log, and a later try may
// succeed.
class WritesStopped : public StorageError {
 public:
  using StorageError::StorageError;
};

}  // namespace sandglass
