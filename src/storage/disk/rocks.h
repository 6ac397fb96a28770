#pragma once

#include <rocksdb/cache.h>
#include <rocksdb/db.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "storage/disk/disk_options.h"

namespace sandglass {

class WriteGuard;

// Throws a StorageError unless `status` is good. `action` completes "cannot".
void require_ok(const rocksdb::Status& status, std::string_view action);

// The RocksDB database, with its keys as they are stored. Thread-safe. Every call throws
// StorageError on failure.
class Rocks {
 public:
  // An iterator over [begin, end). It borrows its snapshot.
  class Iterator {
   public:
    // Past `patience` erased keys in one move, it stops as incomplete. With 0 it never does.
    Iterator(const Rocks& rocks, std::string begin, std::string end,
             const rocksdb::Snapshot* at = nullptr, std::uint64_t patience = 0);
    Iterator(const Iterator&) = delete;
    Iterator& operator=(const Iterator&) = delete;
    ~Iterator() = default;

    rocksdb::Iterator* operator->() const { return iterator_.get(); }
    // Whether it is at a key. Throws if a read has failed.
    bool valid() const;
    bool is_incomplete() const { return iterator_->status().IsIncomplete(); }
    std::string_view key() const { return iterator_->key().ToStringView(); }
    std::string_view value() const { return iterator_->value().ToStringView(); }

   private:
    const std::string begin_;
    const std::string end_;
    const rocksdb::Slice lower_{begin_};
    const rocksdb::Slice upper_{end_};
    std::unique_ptr<rocksdb::Iterator> iterator_;
  };

  explicit Rocks(const DiskOptions& options);
  Rocks(const Rocks&) = delete;
  Rocks& operator=(const Rocks&) = delete;
  ~Rocks();

  rocksdb::DB& db() const { return *db_; }
  std::optional<std::string> get(std::string_view key, const rocksdb::Snapshot* at = nullptr) const;
  void write(rocksdb::WriteBatch& batch);

  // Starts to move the latest writes into a table file. Compaction then frees what they erased.
  void start_flush();
  void empty_cache();

  // As Engine::close.
  bool close() noexcept;

 private:
  DiskOptions options_;
  std::shared_ptr<rocksdb::Cache> cache_;
  std::shared_ptr<WriteGuard> guard_;
  std::unique_ptr<rocksdb::DB> db_;
};

}  // namespace sandglass
