#include "storage/write_set.h"

#include "base/relay.h"
#include "storage/space.h"

namespace sandglass {

using enum WriteSet::Change::Kind;

void WriteSet::put(std::string_view key, std::string_view value) { add(Put, key, value); }
void WriteSet::erase(std::string_view key) { add(Erase, key, {}); }

void WriteSet::trim(std::string_view first, std::string_view last) {
  add(Trim, first, last.substr(space_of(last).size()));
}

void WriteSet::share(std::string_view source, std::string_view target) {
  changes_.push_back({Share, std::string{target}, Row{source, {}}});
}

void WriteSet::drop(std::string_view space) { changes_.push_back({Drop, std::string{space}}); }

void WriteSet::add(Change::Kind kind, std::string_view key, std::string_view value) {
  constexpr std::size_t kUsualChanges = 8;
  step_aside_if_long();
  if (changes_.empty()) changes_.reserve(kUsualChanges);
  const std::string_view space = space_of(key);
  changes_.push_back({kind, std::string{space}, Row{key.substr(space.size()), value}});
}

}  // namespace sandglass
