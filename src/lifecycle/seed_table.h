#pragma once

#include <optional>
#include <vector>

#include "model/item.h"
#include "model/table_definition.h"

namespace sandglass {

struct SeedStream {
  StreamView view = StreamView::KeysOnly;
  ResourcePolicy policy;
  Tags tags;
};

// A table as one region gets it.
struct SeedDefinition {
  // Has no stream, and nothing that depends on when it is made.
  TableDefinition definition;
  std::optional<SeedStream> stream;
  // Only its stream and its precision count.
  std::optional<KinesisDestination> kinesis;
};

struct SeedTable : SeedDefinition {
  // For a global table, each replica with its region. Any other region gets a table of its own.
  std::vector<SeedDefinition> replicas;
  // Whether they are strongly consistent, and their witness.
  ReplicaDefinition consistency;
  // They fit the definition, and their keys differ.
  std::vector<Item> items;
};

}  // namespace sandglass
