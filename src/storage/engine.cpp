#include "storage/engine.h"

#include <algorithm>

#include "base/relay.h"
#include "storage/space.h"

namespace sandglass {

bool Cursor::valid() const {
  step_aside_if_long();
  return valid_;
}

std::string_view Cursor::key() const {
  key_.resize(prefix_size_);
  return key_.append(walk_->key());
}

Cursor Engine::cursor(std::string_view begin, std::string_view end, const Snapshot& at) const {
  end = std::max(begin, end);
  const std::string_view space = space_of(begin);
  Bounds bounds{std::string{begin.substr(space.size())}};
  if (end.starts_with(space)) bounds.end = end.substr(space.size());
  return {space, walk(space, std::move(bounds), at)};
}

}  // namespace sandglass
