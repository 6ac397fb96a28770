#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/mutex.h"
#include "storage/disk/rocks.h"

// On disk, a space is a stack of layers, and a layer is the stored keys under one prefix. A key's
// value is that of the highest layer that has it. A layer that is in several stacks never changes:
// a write to one of them starts a new layer on top. Most spaces are *plain*: they have no stored
// stack, and are the one layer under their own prefix.
namespace sandglass {

struct Stack {
  // Their prefixes, from the top down.
  std::vector<std::string> layers;
  // The keys below this have been trimmed, whether or not a layer still has them.
  std::string floor;

  bool operator==(const Stack&) const = default;
};

// The value with which a layer hides a key of those below it.
inline constexpr std::string_view kWhiteout = "\xff";

// A higher stack is due for a merge.
inline constexpr std::size_t kMostLayers = 3;

// Whether `space` is no space, but holds a dropped layer until all of its keys are erased.
bool is_bin(std::string_view space);

// The stored stacks. Thread-safe, but only one Edit exists at a time.
class Stacks {
 public:
  // Changes to stacks, which count once they are written.
  class Edit {
   public:
    explicit Edit(Stacks& stacks) : stacks_{stacks} {}

    const Stack& of(const std::string& space) { return edit(space); }
    // Whether no other stack has this layer of a stack that was asked for.
    bool is_unshared(const std::string& layer) { return users_of(layer) == 1; }
    // The stack, with a layer on top that may be written to.
    const Stack& writable(const std::string& space);
    // Gives the layers that no stack has any more. Each is to be emptied, or binned.
    std::vector<std::string> replace(const std::string& space, Stack stack);
    void bin(const std::string& layer);

    // Adds the changed stacks to `batch`, and writes it. Says whether that may have left work for
    // the LayerTidier.
    bool write(rocksdb::WriteBatch& batch);

   private:
    Stack& edit(const std::string& space);
    int& users_of(const std::string& layer);
    bool needs_storing(const std::string& space, const Stack& stack);
    bool publish();

    Stacks& stacks_;
    std::map<std::string, Stack> edited_;
    std::map<std::string, int> users_;
  };

  explicit Stacks(Rocks& rocks);

  bool is_plain(std::string_view space) const;
  // The stack as of `at`.
  Stack of(std::string_view space, const rocksdb::Snapshot& at) const;
  // The first space after `space` that has a stored stack.
  std::optional<std::string> after(std::string_view space) const;

  // As Engine::spaces, though one may have only whiteouts. Throws StorageError if some stored keys
  // are in no stack.
  std::vector<std::string> spaces() const;

 private:
  Rocks& rocks_;
  mutable Mutex mutex_;
  std::map<std::string, Stack, std::less<>> stored_ GUARDED_BY(mutex_);
  // How many of those each layer is in.
  std::map<std::string, int, std::less<>> users_ GUARDED_BY(mutex_);
  // `stored_` holds for snapshots from this one on.
  rocksdb::SequenceNumber holds_from_ GUARDED_BY(mutex_) = 0;
  std::uint64_t last_layer_id_ GUARDED_BY(mutex_) = 0;
};

}  // namespace sandglass
