#include "harness/faulty_disk.h"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>
#include <rocksdb/options.h>
#include <rocksdb/system_clock.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <optional>
#include <random>

#include "base/function_ref.h"
#include "storage/disk/data_directory.h"

namespace sandglass::test {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

struct File {
  std::string bytes;
  std::size_t synced = 0;
};
using Folder = std::map<std::string, std::shared_ptr<File>>;

std::string name_of(const std::string& path) { return std::filesystem::path{path}.filename(); }

// A model of the folder, kept beside the real files. Nothing is really synced.
struct Model {
  explicit Model(std::uint64_t seed) : random{seed} {}

  // Runs `apply` unless the disk is failing.
  IOStatus change(FunctionRef<IOStatus()> apply, FunctionRef<void()> on_failure) {
    const std::scoped_lock lock{mutex};
    if (watcher) watcher([this] { return cut_power(); });
    if (!changes_left) return apply();
    if (*changes_left > 0) {
      --*changes_left;
      return apply();
    }
    ++failures;
    on_failure();
    if (fault == FaultyDisk::Fault::Other) return IOStatus::IOError("Disk quota exceeded");
    IOStatus full = IOStatus::NoSpace("No space left on device");
    full.SetRetryable(true);
    return full;
  }

  IOStatus change(FunctionRef<IOStatus()> apply) {
    return change(apply, [] {});
  }

  DiskImage cut_power() {
    DiskImage image;
    for (const auto& [name, file] : random() % 2 == 0 ? synced_folder : folder) {
      const std::size_t unsynced = file->bytes.size() - file->synced;
      const std::size_t kept = random() % 2 == 0 ? 0 : random() % (unsynced + 1);
      image[name] = file->bytes.substr(0, file->synced + kept);
    }
    return image;
  }

  std::mutex mutex;
  std::mt19937_64 random;
  Folder folder;
  Folder synced_folder;
  std::optional<std::uint64_t> changes_left;
  FaultyDisk::Fault fault = FaultyDisk::Fault::Full;
  std::uint64_t failures = 0;
  std::function<void(const FaultyDisk::PowerCut&)> watcher;
};

class FaultyFile final : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  FaultyFile(std::unique_ptr<rocksdb::FSWritableFile> real, Model& model,
             std::shared_ptr<File> file)
      : FSWritableFileOwnerWrapper{std::move(real)}, model_{model}, file_{std::move(file)} {}

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    const auto append = [&](std::size_t size) {
      file_->bytes.append(data.data(), size);
      return FSWritableFileOwnerWrapper::Append({data.data(), size}, options, debug);
    };
    return model_.change([&] { return append(data.size()); },
                         [&] { append(model_.random() % (data.size() + 1)); });
  }

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  const rocksdb::DataVerificationInfo& /*info*/, IODebugContext* debug) override {
    return Append(data, options, debug);
  }

  IOStatus Sync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
    return model_.change([&] {
      file_->synced = file_->bytes.size();
      return IOStatus::OK();
    });
  }

  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return Sync(options, debug);
  }

 private:
  Model& model_;
  std::shared_ptr<File> file_;
};

class FaultyFolder final : public rocksdb::FSDirectory {
 public:
  explicit FaultyFolder(Model& model) : model_{model} {}

  IOStatus Fsync(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
    return model_.change([&] {
      model_.synced_folder = model_.folder;
      return IOStatus::OK();
    });
  }

  IOStatus Close(const IOOptions& /*options*/, IODebugContext* /*debug*/) override {
    return IOStatus::OK();
  }

 private:
  Model& model_;
};

class FaultyFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  explicit FaultyFileSystem(Model& model) : FileSystemWrapper{Default()}, model_{model} {}

  const char* Name() const override { return "FaultyFileSystem"; }

  IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* result,
                           IODebugContext* debug) override {
    return model_.change([&] {
      IOStatus status = target()->NewWritableFile(path, options, result, debug);
      if (!status.ok()) return status;
      const auto file = model_.folder[name_of(path)] = std::make_shared<File>();
      *result = std::make_unique<FaultyFile>(std::move(*result), model_, file);
      return status;
    });
  }

  IOStatus NewDirectory(const std::string& /*path*/, const IOOptions& /*options*/,
                        std::unique_ptr<rocksdb::FSDirectory>* result,
                        IODebugContext* /*debug*/) override {
    *result = std::make_unique<FaultyFolder>(model_);
    return IOStatus::OK();
  }

  IOStatus RenameFile(const std::string& from, const std::string& to, const IOOptions& options,
                      IODebugContext* debug) override {
    return model_.change([&] {
      model_.folder[name_of(to)] = model_.folder.at(name_of(from));
      model_.folder.erase(name_of(from));
      return target()->RenameFile(from, to, options, debug);
    });
  }

  IOStatus DeleteFile(const std::string& path, const IOOptions& options,
                      IODebugContext* debug) override {
    const std::scoped_lock lock{model_.mutex};
    model_.folder.erase(name_of(path));
    return target()->DeleteFile(path, options, debug);
  }

 private:
  Model& model_;
};

// RocksDB sleeps for a second after each failed flush.
class HastyClock final : public rocksdb::SystemClockWrapper {
 public:
  HastyClock() : SystemClockWrapper{Default()} {}

  const char* Name() const override { return "HastyClock"; }
  void SleepForMicroseconds(int micros) override {
    target_->SleepForMicroseconds(std::min(micros, 1000));
  }
};

class FaultyEnv final : public rocksdb::EnvWrapper {
 public:
  explicit FaultyEnv(Model& model) : FaultyEnv{std::make_shared<FaultyFileSystem>(model)} {}

 private:
  explicit FaultyEnv(const std::shared_ptr<rocksdb::FileSystem>& files)
      : EnvWrapper{rocksdb::NewCompositeEnv(files)} {
    file_system_ = files;
    system_clock_ = std::make_shared<HastyClock>();
  }
};

}  // namespace

struct FaultyDisk::Parts {
  explicit Parts(std::uint64_t seed) : model{seed} {}

  Model model;
  FaultyEnv env{model};
};

FaultyDisk::FaultyDisk(std::uint64_t seed) : parts_{std::make_unique<Parts>(seed)} {}
FaultyDisk::~FaultyDisk() = default;

DatabaseOptions FaultyDisk::options(const std::string& path, bool sync) {
  return {.path = path, .sync = sync, .adjust = [this](rocksdb::Options& options) {
            options.env = &parts_->env;
            options.write_buffer_size = std::size_t{64} << 10;
          }};
}

void FaultyDisk::fail_after(std::uint64_t changes, Fault fault) {
  const std::scoped_lock lock{parts_->model.mutex};
  parts_->model.changes_left = changes;
  parts_->model.fault = fault;
}

void FaultyDisk::mend() {
  const std::scoped_lock lock{parts_->model.mutex};
  parts_->model.changes_left.reset();
}

std::uint64_t FaultyDisk::failures() const {
  const std::scoped_lock lock{parts_->model.mutex};
  return parts_->model.failures;
}

void FaultyDisk::watch(std::function<void(const PowerCut&)> watcher) {
  const std::scoped_lock lock{parts_->model.mutex};
  parts_->model.watcher = std::move(watcher);
}

void write_image(const DiskImage& image, const std::string& path) {
  const std::filesystem::path data = std::filesystem::path{path} / "sandglass-data";
  std::filesystem::create_directories(data / "db");
  std::ofstream{data / "FORMAT"} << kFormatVersion << '\n';
  for (const auto& [name, bytes] : image) {
    std::ofstream{data / "db" / name, std::ios::binary} << bytes;
  }
}

}  // namespace sandglass::test
