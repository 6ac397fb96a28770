#pragma once

#include <rocksdb/db.h>
#include <rocksdb/listener.h>

#include <atomic>
#include <condition_variable>
#include <string>
#include <thread>

#include "base/mutex.h"

namespace sandglass {

// Refuses writes from the moment that the disk fails one, and tries, on a thread that exists only
// from then on, until the disk takes them again. Thread-safe.
//
// RocksDB's own recovery will not do: it covers only ENOSPC, looks every 5 s for a whole write
// buffer of room, and leaves the database read-only for good after a quota or a lack of
// descriptors.
class WriteGuard final : public rocksdb::EventListener {
 public:
  explicit WriteGuard(std::string directory) : directory_{std::move(directory)} {}

  // `db` has this guard as a listener, and stays open until `detach`.
  void attach(rocksdb::DB& db);
  void detach();

  // Throws WritesStopped if the disk is failing, and StorageError for any other failure.
  void write(const rocksdb::WriteOptions& options, rocksdb::WriteBatch& batch);
  // Moves what is only in memory and the log into table files.
  rocksdb::Status flush();
  // The same, without waiting. It does nothing while writes are stopped.
  void start_flush();
  bool stopped() const { return stopped_; }

  void OnFlushBegin(rocksdb::DB* db, const rocksdb::FlushJobInfo& flush) override;
  void OnBackgroundError(rocksdb::BackgroundErrorReason reason, rocksdb::Status* error) override;
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason reason, rocksdb::Status error,
                            bool* auto_recovery) override;

 private:
  void stop_writes(const rocksdb::Status& cause);
  void let_pending_flush_start(bool is_writer);
  bool await_next_try(std::chrono::milliseconds pause);
  void keep_trying();
  bool try_to_resume();

  const std::string directory_;
  rocksdb::DB* db_ = nullptr;
  std::atomic<bool> stopped_ = false;
  std::atomic<std::thread::id> flush_thread_;
  // Since the last try to resume.
  std::atomic<bool> flush_failed_ = false;
  // Shared by the writes in flight.
  SharedMutex writing_;

  // It also guards changes of `stopped_`, and the start of the thread.
  Mutex mutex_;
  std::condition_variable_any changed_;
  bool attached_ GUARDED_BY(mutex_) = false;
  std::string refusal_ GUARDED_BY(mutex_);
  std::thread thread_;
};

}  // namespace sandglass
