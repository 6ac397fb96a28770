#include "storage/disk/data_directory.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>

#include "base/bytes.h"
#include "base/log.h"
#include "base/os/this_process.h"
#include "base/text.h"

namespace sandglass {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFormat = "/FORMAT";
constexpr const char* kSeal = "/CLOSED";
constexpr const char* kDraft = ".new";

std::error_code last_error() { return {errno, std::generic_category()}; }

StorageError unwritable(const std::string& path, std::error_code cause) {
  const std::string remedy = cause == std::errc::no_space_on_device
                                 ? "make room"
                                 : concat("make it writable for ", os::user_description());
  return StorageError{concat("cannot write to ", path, " (", cause.message(), "): ", remedy,
                             ", choose another --db-path, or use --in-memory")};
}

// Empty if there is no such file.
std::string contents(const std::string& path) {
  const std::ifstream file{path, std::ios::binary};
  if (!file && errno != ENOENT) {
    throw StorageError{concat("cannot read ", path, " (", last_error().message(), ')')};
  }
  std::ostringstream text;
  text << file.rdbuf();
  return std::move(text).str();
}

std::string first_line(const std::string& path) {
  const std::string text = contents(path);
  return text.substr(0, text.find_first_of("\r\n"));
}

// A draft is synced and then renamed, so that a crash leaves the whole file or none.
void write_draft(const std::string& path, std::string_view content) {
  try {
    const os::Handle file{path + kDraft, os::Handle::Mode::Replace};
    file.write(content);
    file.sync();
  } catch (const std::system_error& error) {
    throw unwritable(path, error.code());
  }
}

void publish_draft(const std::string& path) {
  std::error_code error;
  fs::rename(path + kDraft, path, error);
  if (error) throw unwritable(path, error);
}

}  // namespace

StorageError damaged_data(std::string_view path, std::string_view cause) {
  return StorageError{concat(path, " is damaged (", cause,
                             "): restore a copy, try sandglass check --salvage, or delete it to "
                             "start afresh")};
}

DataDirectory::DataDirectory(const std::string& parent, Access access)
    : path_{(fs::path{parent} / "sandglass-data").string()}, access_{access} {
  std::error_code error;
  if (access == Access::Create) {
    fs::create_directories(path_, error);
    if (error) throw unwritable(path_, error);
  } else if (!fs::exists(path_) || is_new()) {
    throw StorageError{concat("there is no data in ", path_, ": give the server's --db-path")};
  }
  lock();
  if (is_new()) {
    write_draft(path_ + kFormat, concat(kFormatVersion, '\n'));
    return;
  }
  if (access == Access::Create) access_ = Access::Write;
  read_format();
  require_engine_files();
}

void DataDirectory::note_opened() const {
  if (access_ == Access::Create) {
    publish_draft(path_ + kFormat);
    os::sync_folder(path_);
    os::sync_folder(path_ + "/..");
  } else if (access_ != Access::Read) {
    // A seal that stays names an old manifest, and so counts for nothing.
    std::error_code stays;
    fs::remove(path_ + kSeal, stays);
    if (!has_older_format_) return;
    write_draft(path_ + kFormat, concat(kFormatVersion, '\n'));
    publish_draft(path_ + kFormat);
    os::sync_folder(path_);
  }
}

void DataDirectory::note_closed() const noexcept {
  try {
    write_draft(path_ + kSeal, manifest_seal() + '\n');
    publish_draft(path_ + kSeal);
  } catch (const std::exception& error) {
    // The next start is then like one after a kill.
    log::debug(error.what());
  }
}

void DataDirectory::lock() {
  try {
    if (access_ != Access::Read) os::require_writable(path_);
    // A file system that cannot lock a directory still has RocksDB's own lock file.
    lock_ = os::Handle::lock_folder(path_);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::device_or_resource_busy) throw unwritable(path_, error.code());
    throw StorageError{concat(
        path_, " is in use by another Sandglass: stop that one",
        access_ == Access::Create ? ", choose another --db-path, or use --in-memory" : " first")};
  }
}

// FORMAT stays a draft until the database exists, so a first start that was cut short starts again.
bool DataDirectory::is_new() const {
  return !fs::exists(path_ + kFormat) &&
         (fs::exists(path_ + kFormat + kDraft) || !fs::exists(engine_path()));
}

void DataDirectory::read_format() {
  const std::int64_t version = parse_integer(first_line(path_ + kFormat)).value_or(0);
  has_older_format_ = version < kFormatVersion;
  if (version >= 1 && version <= kFormatVersion) return;
  throw StorageError{concat(path_, " has ",
                            version > 0 ? concat("storage format ", version) : "an unknown format",
                            ", and this Sandglass reads formats up to ", kFormatVersion,
                            ": upgrade Sandglass, or choose another --db-path")};
}

// RocksDB takes a shortened manifest or a missing log for the work of a crash. It would open an
// older state, or an empty one, and delete the newer table files.
void DataDirectory::require_engine_files() const {
  const std::string manifest = manifest_name();
  if (manifest.empty()) throw damaged_data(path_, "db/CURRENT is missing or empty");

  const std::string seal = first_line(path_ + kSeal);
  if (seal.starts_with(manifest + ' ')) {
    if (seal == manifest_seal()) return;
    throw damaged_data(path_, concat("db/", manifest, " has changed since the server stopped"));
  }
  const auto is_log = [](const fs::path& file) { return file.extension() == ".log"; };
  if (access_ != Access::Salvage &&
      std::none_of(fs::directory_iterator{engine_path()}, {}, is_log)) {
    throw damaged_data(path_, "db/*.log, which holds the latest writes, is missing");
  }
}

std::string DataDirectory::manifest_name() const { return first_line(engine_path() + "/CURRENT"); }

std::string DataDirectory::manifest_seal() const {
  const std::string name = manifest_name();
  return concat(name, ' ', crc32_of(contents(concat(engine_path(), '/', name))));
}

}  // namespace sandglass
