#pragma once

#include <vector>

#include "sandbox/sandbox.h"
#include "storage/renewal.h"

namespace sandglass {

struct RenewalPlan {
  struct Successor {
    // Of the table that it stands for, under that table's id.
    TableDefinition definition;
    // A hidden table whose items and entries it shares. Null starts it empty.
    TableRef source;
  };

  Renewal::Kind kind = Renewal::Kind::Reset;
  Clock::State clock;
  std::vector<Successor> successors;
  // What the features are shown, and what a restore brings back.
  std::vector<Record> records;
};

// Replaces everything in the sandbox but its snapshots, in one commit, as storage/renewal.h
// describes. The caller is in the lane of the sandbox's jobs, has the sandbox's turn, and has
// closed its gate.
void renew(Sandbox& sandbox, const RenewalPlan& plan);

}  // namespace sandglass
