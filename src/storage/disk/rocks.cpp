#include "storage/disk/rocks.h"

#include <rocksdb/env.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/table.h>
#include <rocksdb/table_properties.h>
#include <rocksdb/version.h>
#if ROCKSDB_MAJOR >= 8
#include <rocksdb/advanced_cache.h>
#endif

#include <filesystem>

#include "base/log.h"
#include "base/relay.h"
#include "base/text.h"
#include "storage/disk/data_directory.h"
#include "storage/disk/status_text.h"
#include "storage/disk/write_guard.h"

namespace sandglass {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// Failures reach the log through the calls that they fail.
class SilentLogger final : public rocksdb::Logger {
 public:
  SilentLogger() : rocksdb::Logger{rocksdb::InfoLogLevel::NUM_INFO_LOG_LEVELS} {}
  using rocksdb::Logger::Logv;
  void Logv(const char*, va_list) override {}
};

// Has a table file compacted if it mostly erases, or erases many keys in a row. RocksDB would
// otherwise keep what was erased until enough new data pushes the file down.
class ErasureCounter final : public rocksdb::TablePropertiesCollector {
 public:
  rocksdb::Status AddUserKey(const rocksdb::Slice& /*key*/, const rocksdb::Slice& /*value*/,
                             rocksdb::EntryType type, rocksdb::SequenceNumber /*sequence*/,
                             std::uint64_t /*file_size*/) override {
    const bool erases = type == rocksdb::kEntryDelete;
    surplus_ += erases ? 1 : -1;
    if (run_ < kLongRun) run_ = erases ? run_ + 1 : 0;
    return rocksdb::Status::OK();
  }
  bool NeedCompact() const override { return run_ == kLongRun || surplus_ > 0; }
  rocksdb::Status Finish(rocksdb::UserCollectedProperties* /*out*/) override {
    return rocksdb::Status::OK();
  }
  rocksdb::UserCollectedProperties GetReadableProperties() const override { return {}; }
  const char* Name() const override { return "ErasureCounter"; }

 private:
  static constexpr int kLongRun = 100;

  // Of erasures in a row. Once it is long, it stays.
  int run_ = 0;
  // Of erasures over other entries.
  std::int64_t surplus_ = 0;
};

class ErasureCounters final : public rocksdb::TablePropertiesCollectorFactory {
 public:
  rocksdb::TablePropertiesCollector* CreateTablePropertiesCollector(Context /*file*/) override {
    return new ErasureCounter;
  }
  const char* Name() const override { return "ErasureCounters"; }
};

// Compression, concurrent memtable writes and the time of compaction make no measurable difference
// to writes. Background threads keep their priority, since a busy machine would otherwise starve
// flushes.
rocksdb::Options tuned_options(std::shared_ptr<rocksdb::Cache> cache) {
  rocksdb::Options options;
  options.info_log = std::make_shared<SilentLogger>();
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.max_file_opening_threads = 1;
  options.write_buffer_size = 32 * kMebibyte;
  options.compression = rocksdb::kLZ4Compression;
  options.level_compaction_dynamic_level_bytes = true;
  // Most writes look for an item that is not there.
  options.memtable_whole_key_filtering = true;
  options.memtable_prefix_bloom_size_ratio = 0.01;
  options.table_properties_collector_factories.push_back(std::make_shared<ErasureCounters>());

  rocksdb::BlockBasedTableOptions tables;
  // The defaults rise with RocksDB's version, and a later release may be built with an older one.
  tables.format_version = 5;
  tables.checksum = rocksdb::kXXH3;
  tables.block_cache = std::move(cache);
  tables.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(tables));
  return options;
}

void choose_recovery(rocksdb::Options& options, Access access) {
  options.create_if_missing = access == Access::Create;
  // RocksDB's default drops, without a word, every write that follows damage in the log. The other
  // mode forgives only what looks like a last record that a crash cut short.
  options.wal_recovery_mode = access == Access::Salvage
                                  ? rocksdb::WALRecoveryMode::kPointInTimeRecovery
                                  : rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  // WriteGuard does the resuming, and Rocks::close the last flush.
  options.max_bgerror_resume_count = 0;
  options.avoid_flush_during_shutdown = true;
  // Each log would reserve 35 MB, and so take the room that a nearly full disk needs for a flush.
  options.allow_fallocate = false;
}

StorageError open_failure(const std::string& directory, const rocksdb::Status& status) {
  const std::string data = std::filesystem::path{directory}.parent_path().string();
  if (status.IsCorruption() || status.IsPathNotFound()) {
    return damaged_data(data, one_line(status));
  }
  return StorageError{concat("cannot open ", data, ": ",
                             status.IsNoSpace() ? "the disk is full" : one_line(status))};
}

}  // namespace

void require_ok(const rocksdb::Status& status, std::string_view action) {
  if (status.ok()) return;
  const std::string failure =
      status.IsCorruption() ? "the stored data is damaged" : concat("cannot ", action);
  throw StorageError{concat(failure, ": ", one_line(status))};
}

Rocks::Iterator::Iterator(const Rocks& rocks, std::string begin, std::string end,
                          const rocksdb::Snapshot* at, std::uint64_t patience)
    : begin_{std::move(begin)}, end_{std::move(end)} {
  rocksdb::ReadOptions options;
  options.snapshot = at;
  options.iterate_lower_bound = &lower_;
  options.iterate_upper_bound = &upper_;
  options.max_skippable_internal_keys = patience;
  iterator_.reset(rocks.db().NewIterator(options));
}

bool Rocks::Iterator::valid() const {
  if (iterator_->Valid()) return true;
  if (!is_incomplete()) require_ok(iterator_->status(), "read");
  return false;
}

Rocks::Rocks(const DiskOptions& options)
    : options_{options},
      cache_{rocksdb::NewLRUCache(32 * kMebibyte, 2)},
      guard_{std::make_shared<WriteGuard>(options.directory)} {
  rocksdb::Options rocks = tuned_options(cache_);
  choose_recovery(rocks, options.access);
  rocks.listeners.push_back(guard_);
  if (options.adjust) options.adjust(rocks);

  rocksdb::DB* opened = nullptr;
  const rocksdb::Status status =
      options.access == Access::Read
          ? rocksdb::DB::OpenForReadOnly(rocks, options.directory, &opened)
          : rocksdb::DB::Open(rocks, options.directory, &opened);
  if (!status.ok()) throw open_failure(options.directory, status);
  db_.reset(opened);
  guard_->attach(*db_);
}

Rocks::~Rocks() { close(); }

bool Rocks::close() noexcept {
  if (!db_) return false;
  guard_->detach();
  const bool flushed =
      options_.access != Access::Read && !guard_->stopped() && guard_->flush().ok();
  const rocksdb::Status closed = db_->Close();
  if (!closed.ok()) log::warn(concat("the data did not close cleanly: ", one_line(closed)));
  db_.reset();
  return flushed && closed.ok();
}

std::optional<std::string> Rocks::get(std::string_view key, const rocksdb::Snapshot* at) const {
  step_aside_if_long();
  rocksdb::ReadOptions options;
  options.snapshot = at;
  std::string value;
  const rocksdb::Status status = db_->Get(options, key, &value);
  if (status.IsNotFound()) return std::nullopt;
  require_ok(status, "read");
  return value;
}

void Rocks::write(rocksdb::WriteBatch& batch) {
  rocksdb::WriteOptions options;
  options.sync = options_.sync;
  if (options.sync) step_aside(Delay::Wait);
  guard_->write(options, batch);
}

void Rocks::start_flush() { guard_->start_flush(); }
void Rocks::empty_cache() { cache_->EraseUnRefEntries(); }

}  // namespace sandglass
