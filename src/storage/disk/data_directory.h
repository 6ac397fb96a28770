#pragma once

#include <optional>
#include <string>

#include "base/os/files.h"
#include "storage/disk/disk_options.h"
#include "storage/storage_error.h"

namespace sandglass {

inline constexpr int kFormatVersion = 2;

// For files that cannot be opened. It says what to do.
StorageError damaged_data(std::string_view path, std::string_view cause);

// `DIR/sandglass-data`, locked against other servers for this object's life.
class DataDirectory {
 public:
  // Throws StorageError, with one line that says what to do, if it is unwritable, in use, of an
  // unknown format or visibly damaged; it is then left untouched.
  DataDirectory(const std::string& parent, Access access);

  std::string engine_path() const { return path_ + "/db"; }
  // Access::Create only while there has never been a database here, so that a lost one is not
  // replaced by an empty one.
  Access engine_access() const { return access_; }

  // Call once the engine is open, and before it is written to. It marks older data as of this
  // version, since an older release would misread what is written from now on.
  void note_opened() const;
  // Call once the engine has closed with everything in table files.
  void note_closed() const noexcept;

 private:
  void lock();
  bool is_new() const;
  void read_format();
  void require_engine_files() const;
  std::string manifest_name() const;
  std::string manifest_seal() const;

  std::string path_;
  Access access_;
  bool has_older_format_ = false;
  std::optional<os::Handle> lock_;
};

}  // namespace sandglass
