#pragma once

#include "storage/store.h"

namespace sandglass {

// In format 1, the save or the restore of a snapshot filled hidden tables over many commits. This
// drops those of one that was cut short.
void discard_unfinished_copies(Store& store);

}  // namespace sandglass
