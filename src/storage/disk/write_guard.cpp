#include "storage/disk/write_guard.h"

#include <rocksdb/convenience.h>

#include <algorithm>

#include "base/log.h"
#include "base/text.h"
#include "storage/disk/status_text.h"
#include "storage/storage_error.h"

namespace sandglass {
namespace {

constexpr std::chrono::milliseconds kFirstWait{50};
constexpr std::chrono::milliseconds kLongestWait{1000};
constexpr std::chrono::seconds kFlushStartWait{2};

}  // namespace

void WriteGuard::attach(rocksdb::DB& db) {
  const Lock lock{mutex_};
  db_ = &db;
  attached_ = true;
}

void WriteGuard::detach() {
  {
    const Lock lock{mutex_};
    attached_ = false;
  }
  changed_.notify_one();
  // Ends a try to resume, which may be waiting for the disk.
  if (stopped_) rocksdb::CancelAllBackgroundWork(db_, false);
  if (thread_.joinable()) thread_.join();
}

void WriteGuard::write(const rocksdb::WriteOptions& options, rocksdb::WriteBatch& batch) {
  const SharedLock in_flight{writing_};
  if (!stopped_) {
    const rocksdb::Status status = db_->Write(options, &batch);
    if (status.ok()) return;
    if (!status.IsIOError()) throw StorageError{concat("cannot write: ", one_line(status))};
    stop_writes(status);
  }
  const Lock lock{mutex_};
  throw WritesStopped{refusal_};
}

rocksdb::Status WriteGuard::flush() {
  rocksdb::FlushOptions options;
  options.allow_write_stall = true;
  return db_->Flush(options);
}

void WriteGuard::start_flush() {
  // Like a write, it must not ask for a flush after a failure.
  const SharedLock in_flight{writing_};
  if (stopped_) return;
  rocksdb::FlushOptions options;
  options.allow_write_stall = true;
  options.wait = false;
  if (const rocksdb::Status status = db_->Flush(options); status.IsIOError()) stop_writes(status);
}

void WriteGuard::OnFlushBegin(rocksdb::DB* /*db*/, const rocksdb::FlushJobInfo& /*flush*/) {
  flush_thread_ = std::this_thread::get_id();
}

void WriteGuard::OnBackgroundError(rocksdb::BackgroundErrorReason reason, rocksdb::Status* error) {
  using enum rocksdb::BackgroundErrorReason;
  if (!error->IsIOError()) {
    log::error(concat("the data in ", directory_, " is damaged (", one_line(*error),
                      "): stop the server and run sandglass check"));
    return;
  }
  // Resume refuses anything worse. Anything milder lets writes pile up until they block.
  *error = rocksdb::Status{*error, rocksdb::Status::kHardError};
  stop_writes(*error);
  if (reason == kFlush || reason == kFlushNoWAL || std::this_thread::get_id() == flush_thread_) {
    flush_failed_ = true;
  } else if (stopped_) {
    let_pending_flush_start(reason == kWriteCallback || reason == kMemTable);
  }
}

// In RocksDB 7.8 a flush that starts after an error gives up but stays marked as queued, so no
// other is scheduled, and Resume waits for ever. The error counts only once the listener returns.
void WriteGuard::let_pending_flush_start(bool is_writer) {
  const auto deadline = std::chrono::steady_clock::now() + kFlushStartWait;
  while (!flush_failed_ && std::chrono::steady_clock::now() < deadline) {
    // A write in flight may yet ask for a flush. None passes the one that failed.
    const bool writes_ended = is_writer || std::unique_lock{writing_, std::try_to_lock};
    std::uint64_t pending = 0;
    db_->GetIntProperty(rocksdb::DB::Properties::kMemTableFlushPending, &pending);
    if (writes_ended && pending == 0) return;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
}

void WriteGuard::OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/,
                                      rocksdb::Status /*error*/, bool* auto_recovery) {
  *auto_recovery = false;
}

void WriteGuard::stop_writes(const rocksdb::Status& cause) {
  const Lock lock{mutex_};
  if (stopped_ || !attached_) return;
  refusal_ = concat("cannot write to ", directory_, ": ",
                    cause.IsNoSpace() ? "the disk is full" : one_line(cause));
  log::error(concat(refusal_, ". Reads go on, and writing resumes as soon as it can"));
  if (!thread_.joinable()) thread_ = std::thread{[this] { keep_trying(); }};
  stopped_ = true;
  changed_.notify_one();
}

// Waits until writes have stopped, and then for `pause`. Says whether the guard is still attached.
bool WriteGuard::await_next_try(std::chrono::milliseconds pause) {
  const Lock lock{mutex_};
  while (attached_ && !stopped_) changed_.wait(mutex_);
  const auto until = std::chrono::steady_clock::now() + pause;
  while (attached_ && std::chrono::steady_clock::now() < until) changed_.wait_until(mutex_, until);
  return attached_;
}

void WriteGuard::keep_trying() {
  for (auto pause = kFirstWait; await_next_try(pause);) {
    if (!try_to_resume()) {
      pause = std::min(2 * pause, kLongestWait);
      continue;
    }
    pause = kFirstWait;
    const Lock lock{mutex_};
    log::info(concat("writing to ", directory_, " has resumed"));
    stopped_ = false;
  }
}

bool WriteGuard::try_to_resume() {
  // Waits for the writes that began before the failure.
  std::unique_lock{writing_}.unlock();
  // And for the background job that failed, whose error may not count yet.
  if (!db_->PauseBackgroundWork().ok() || !db_->ContinueBackgroundWork().ok()) return false;
  flush_failed_ = false;
  if (!db_->Resume().ok()) return false;

  // The log may end in a torn record, or in a whole one whose write was refused, so it must go.
  // Only a flush retires a log, and only if there is something to flush. No record has an empty
  // key.
  rocksdb::WriteOptions unlogged;
  unlogged.disableWAL = true;
  return db_->Delete(unlogged, "").ok() && flush().ok();
}

}  // namespace sandglass
