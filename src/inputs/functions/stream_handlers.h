#pragma once

#include <vector>

#include "access/principal.h"
#include "functions/function.h"
#include "streams/triggers/trigger_options.h"

namespace sandglass {
struct SeedTable;
}

namespace sandglass::inputs {

class Stacks;

struct StreamHandlers {
  // Only those that a trigger names. Their names differ.
  std::vector<functions::Function> functions;
  // Of those functions whose permissions are checked.
  access::Roles roles;
  // Each has its stack's region.
  std::vector<streams::TriggerOptions> triggers;
};

// Reads the DynamoDB events of SAM and Serverless functions, and event source mappings. It warns of
// one whose stream or function the seed does not have. Throws InputError.
StreamHandlers read_stream_handlers(Stacks& stacks, const std::vector<SeedTable>& seed);

}  // namespace sandglass::inputs
