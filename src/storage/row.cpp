#include "storage/row.h"

#include <algorithm>
#include <new>

namespace sandglass {
namespace {

std::atomic<std::size_t> held_bytes = 0;

}  // namespace

Row::Row(std::string_view key, std::string_view value) {
  auto* memory = static_cast<char*>(::operator new(sizeof(Block) + key.size() + value.size()));
  std::ranges::copy(value, std::ranges::copy(key, memory + sizeof(Block)).out);
  block_.reset(new (memory) Block{1, static_cast<std::uint32_t>(key.size()), value.size()}, false);
  held_bytes += block_->size();
}

std::size_t Row::bytes_held() { return held_bytes; }

void Row::Block::destroy() {
  held_bytes -= size();
  ::operator delete(this);
}

}  // namespace sandglass
