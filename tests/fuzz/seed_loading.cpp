#include "fuzz/seed_loading.h"

#include <algorithm>
#include <fstream>

#include "base/ensure.h"
#include "base/text.h"
#include "harness/test_sandbox.h"
#include "inputs/seed/load_seed.h"
#include "lifecycle/seed.h"

namespace sandglass::fuzz {

bool load_as_seed(std::string_view file_name, std::string_view input) {
  static const test::TemporaryFolder folder;
  const std::string path = concat(folder.path(), '/', file_name);
  std::string text{input};
  std::ranges::replace(text, '\t', '\n');
  std::ofstream{path, std::ios::binary} << text;

  std::vector<SeedTable> tables;
  try {
    tables = inputs::load_seed({{path}}).tables;
  } catch (const inputs::InputError&) {
    return false;
  }
  test::TestSandbox sandbox;
  Seed{sandbox.store().database(), std::move(tables)}.apply(sandbox.store(),
                                                            test::TestSandbox::kRegion);
  ensure(!sandbox.store().catalog().listed().empty(), "a seed makes a table");
  return true;
}

}  // namespace sandglass::fuzz
