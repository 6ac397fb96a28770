#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "sandbox/sandbox.h"

// Saving and restoring each take one commit, in which tables share their items and entries with
// hidden ones.
namespace sandglass {

// The sandbox's state rules the call out for now.
class SnapshotRefused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// For Scheduler::run_until_done. Once it has returned true, it can start on another sandbox.
using SandboxStep = std::function<bool(Sandbox&)>;

SandboxStep save_snapshot(std::string name);
// These two do nothing to a sandbox that lacks the snapshot.
SandboxStep restore_snapshot(std::string name);
SandboxStep delete_snapshot(std::string name);

}  // namespace sandglass
