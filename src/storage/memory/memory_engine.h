#pragma once

#include <memory>

#include "storage/engine.h"

namespace sandglass {

// An engine that writes no file. Each space is a Tree, so a share or a snapshot copies one pointer,
// and what is erased is freed with the last space or snapshot that has it.
std::unique_ptr<Engine> make_memory_engine();

}  // namespace sandglass
