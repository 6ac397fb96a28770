#pragma once

#include <atomic>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sandglass {

// A key and a value that never change, in one block of memory that all copies share.
class Row {
 public:
  Row() = default;
  Row(std::string_view key, std::string_view value);

  explicit operator bool() const { return block_ != nullptr; }
  std::string_view key() const { return {block_->bytes(), block_->key_size}; }
  std::string_view value() const {
    return {block_->bytes() + block_->key_size, block_->value_size};
  }
  // Where its memory starts, for prefetching.
  const void* address() const { return block_.get(); }

  // The size of all the rows in this process.
  static std::size_t bytes_held();

 private:
  // The key's bytes follow it, and then the value's.
  struct Block {
    std::atomic<std::uint32_t> owners;
    std::uint32_t key_size;
    std::size_t value_size;

    const char* bytes() const { return reinterpret_cast<const char*>(this + 1); }
    std::size_t size() const { return sizeof(Block) + key_size + value_size; }
    void destroy();

    friend void intrusive_ptr_add_ref(Block* block) { ++block->owners; }
    friend void intrusive_ptr_release(Block* block) {
      if (--block->owners == 0) block->destroy();
    }
  };

  boost::intrusive_ptr<Block> block_;
};

}  // namespace sandglass
