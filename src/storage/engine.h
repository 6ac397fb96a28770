#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "storage/storage_error.h"

// An ordered key-value store whose spaces can share their keys. memory/ has the one for
// --in-memory, and disk/ the one over RocksDB.
namespace sandglass {

class WriteSet;

// What an engine keeps of one moment. Each has a kind of its own.
struct Moment {};
// The store at one moment; null means the latest. It must not outlive its engine.
using Snapshot = std::shared_ptr<const Moment>;

// The keys in [begin, end) of a space, without its prefix.
struct Bounds {
  std::string begin;
  // Empty for the end of the space.
  std::optional<std::string> end;
};

// Walks the keys in [begin, end) of one moment. It starts at none, and must not outlive its engine.
class Cursor {
 public:
  // What an engine provides. Its keys lack the space's prefix.
  class Walk {
   public:
    Walk() = default;
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    virtual ~Walk() = default;

    // Each of these says whether it has come to a key.
    virtual bool seek(std::string_view key) = 0;
    virtual bool last() = 0;
    virtual bool next() = 0;
    virtual bool previous() = 0;
    virtual std::string_view key() const = 0;
    virtual std::string_view value() const = 0;
  };

  Cursor(std::string_view space, std::unique_ptr<Walk> walk)
      : walk_{std::move(walk)}, key_{space}, prefix_size_{space.size()} {}

  void first() { valid_ = walk_->seek({}); }
  // To the first key at or after `key`, which is in the same space.
  void seek(std::string_view key) { valid_ = walk_->seek(key.substr(prefix_size_)); }
  // Only after `first` or `seek`.
  void next() { valid_ = walk_->next(); }
  void last() { valid_ = walk_->last(); }
  // Only after `last`.
  void previous() { valid_ = walk_->previous(); }

  bool valid() const;
  // Good until the cursor moves.
  std::string_view key() const;
  std::string_view value() const { return walk_->value(); }

 private:
  std::unique_ptr<Walk> walk_;
  // It always starts with the space's prefix.
  mutable std::string key_;
  std::size_t prefix_size_;
  bool valid_ = false;
};

// Thread-safe. Every call, and every move of a cursor, throws StorageError on failure.
class Engine {
 public:
  // What a step of `tidy` came to.
  struct Tidied {
    // When to take the next. Empty waits for the engine to ask.
    std::optional<Duration> again;
    // Whether the allocator now has much that it could give back to the system.
    bool freed_memory = false;
  };

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual std::optional<std::string> get(std::string_view key, const Snapshot& at = {}) const = 0;
  // It walks only the space that `begin` lies in.
  Cursor cursor(std::string_view begin, std::string_view end, const Snapshot& at = {}) const;
  virtual Snapshot snapshot() const = 0;
  // On disk, it survives the death of the process once this returns. If it throws, no read sees
  // the changes. While it shares a space, no other write changes that space.
  virtual void write(const WriteSet& changes) = 0;

  // A bounded step of the work that follows erasures, which changes nothing that a read can see.
  // Its calls never overlap.
  virtual Tidied tidy() = 0;
  // A write calls `ask` when it leaves work for `tidy`. Set it before any other thread writes.
  void on_untidy(std::function<void()> ask) { ask_to_tidy_ = std::move(ask); }

  // The prefixes of the spaces that have a key, without the common one.
  virtual std::vector<std::string> spaces() const = 0;
  // Tests what only the engine can, such as its files' checksums.
  virtual void verify() const = 0;
  // Says whether all is now stored so that the next start needs no log. Only the destructor may
  // follow.
  virtual bool close() noexcept = 0;

 protected:
  virtual std::unique_ptr<Cursor::Walk> walk(std::string_view space, Bounds bounds,
                                             const Snapshot& at) const = 0;
  void ask_to_tidy() const {
    if (ask_to_tidy_) ask_to_tidy_();
  }

 private:
  std::function<void()> ask_to_tidy_;
};

}  // namespace sandglass
