#pragma once

#include "storage/draft/state.h"
#include "storage/write_set.h"

namespace sandglass {

// Adds to `writes` the keys that the draft comes to, and brings its totals up to date. This is the
// one place that keeps items, index entries, expiry entries, tombstones and change records in step.
void stage(DraftState& draft, WriteSet& writes);

}  // namespace sandglass
