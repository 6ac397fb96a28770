#pragma once

#include <optional>
#include <string>

#include "model/error.h"
#include "model/item.h"

namespace sandglass::core {

// Which limit throttled a request, as AWS reports it.
struct ThrottlingReason {
  // Such as "TableWriteProvisionedThroughputExceeded".
  std::string reason;
  // The ARN of the table or the index.
  std::string resource;
};

// Why a request, or one of its entries, did not go through.
struct Failure {
  ApiError error;
  // The stored item, if a condition failed and the write asked to see it.
  std::optional<Item> item;
  std::optional<ThrottlingReason> throttling;
  // The name of the table that is not there, if that is the cause. The error's text leaves it out.
  std::string missing_table;
};

// The cancellation reason of an entry that has not failed itself.
inline constexpr std::string_view kNoReason = "None";

}  // namespace sandglass::core
