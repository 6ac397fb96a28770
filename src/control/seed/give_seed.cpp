#include "control/seed/give_seed.h"

#include <set>
#include <string>

#include "lifecycle/seed.h"
#include "sandbox/sandboxes.h"
#include "sandbox/visit.h"

namespace sandglass::control {
namespace {

bool has_had_seed(const Store& store) {
  bool found = false;
  store.read_records(Seed::kRecordKind, [&](std::string_view, std::string_view) { found = true; });
  return found;
}

std::set<std::string> regions_with_tables(const Store& store) {
  std::set<std::string> regions;
  for (const TableRef& table : store.catalog().listed())
    regions.insert(table->definition()->region);
  return regions;
}

}  // namespace

void give_seed(const Exchange& exchange, std::optional<std::string_view> region) {
  Sandboxes& sandboxes = exchange.sandboxes();
  if (sandboxes.seed() == nullptr) return;
  // A visit starts by giving its region the seed.
  const auto give = [&](const SandboxRef& sandbox, std::string_view where) {
    const Visit visit{sandboxes, sandbox, {sandbox->key(), where}, Visit::Origin::Sandglass};
  };

  const std::optional<std::string_view> key = exchange.key();
  const SandboxRef named = key ? sandboxes.open(*key) : nullptr;
  if (named != nullptr && region) return give(named, *region);
  bool seeded = false;
  for (const SandboxRef& sandbox : exchange.selected_sandboxes()) {
    if (!has_had_seed(sandbox->store())) {
      for (const std::string& own : regions_with_tables(sandbox->store())) give(sandbox, own);
    }
    seeded = seeded || has_had_seed(sandbox->store());
  }
  if (seeded) return;
  if (named == nullptr) {
    throw ControlError{"no sandbox has been given the seed yet: name one by its key", 409};
  }
  give(named, exchange.parameter("seed_region").value_or("us-east-1"));
}

}  // namespace sandglass::control
