#pragma once

#include <vector>

#include "inputs/templates/stacks.h"
#include "lifecycle/seed_table.h"

namespace sandglass::inputs {

struct TemplateTable {
  Resource resource;
  // It has no items yet.
  SeedTable table;
};

// The tables, global tables and SAM's simple tables of every stack. Throws InputError.
std::vector<TemplateTable> read_template_tables(Stacks& stacks);

}  // namespace sandglass::inputs
