#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/mutex.h"
#include "storage/disk/disk_options.h"
#include "storage/engine.h"

namespace sandglass {

class DataDirectory;

// Rising numbers from 1 that are never given twice, across restarts too. Thread-safe.
class StoredCounter {
 public:
  StoredCounter(Engine& engine, std::string_view name);

  std::uint64_t next();
  // Whether `next` will never give `number`.
  bool has_passed(std::uint64_t number);

 private:
  Engine& engine_;
  std::string key_;
  Mutex mutex_;
  std::uint64_t next_ GUARDED_BY(mutex_) = 1;
  // The numbers below this are stored as used.
  std::uint64_t reserved_ GUARDED_BY(mutex_) = 1;
};

struct DatabaseOptions {
  // The data directory's parent. Empty keeps everything in memory.
  std::optional<std::string> path;
  // These are as in DiskOptions.
  bool sync = false;
  Access access = Access::Create;
  std::function<void(rocksdb::Options&)> adjust;
};

// What all sandboxes share: the engine and the counters.
class Database {
 public:
  explicit Database(const DatabaseOptions& options);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  Engine& engine() { return *engine_; }
  // False if the data is only in memory.
  bool outlives_process() const { return directory_ != nullptr; }
  std::uint64_t next_table_id() { return table_ids_.next(); }
  StoredCounter& table_ids() { return table_ids_; }
  // Ranks the writes to global tables.
  StoredCounter& stamps() { return stamps_; }

 private:
  std::unique_ptr<DataDirectory> directory_;
  std::unique_ptr<Engine> engine_;
  StoredCounter table_ids_{*engine_, "table"};
  StoredCounter stamps_{*engine_, "stamp"};
};

}  // namespace sandglass
