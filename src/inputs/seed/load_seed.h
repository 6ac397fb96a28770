#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "inputs/items/csv_header.h"
#include "inputs/templates/stacks.h"
#include "lifecycle/seed_table.h"

namespace sandglass::inputs {

struct SeedOptions {
  // Files and folders, which together make one seed.
  std::vector<std::filesystem::path> paths;
  StackOptions stacks;
  ColumnTypes column_types;
  // Empty if there is none.
  std::filesystem::path s3_dir;
  // Every region sees the same tables, so there can be no replicas.
  bool shares_regions = false;
};

struct LoadedSeed {
  std::vector<SeedTable> tables;
  // The templates among its files, for other readers. It is never null.
  std::shared_ptr<Stacks> stacks;
  // For the log: a line for each table that came from a template or a model.
  std::vector<std::string> made;
};

// Reads all of a seed and checks it, so that applying it cannot be refused. Throws InputError.
LoadedSeed load_seed(const SeedOptions& options);

// Logs what was made, and one line for what was left out. Call it after every reader of the stacks.
void log_summary(const LoadedSeed& loaded);

}  // namespace sandglass::inputs
