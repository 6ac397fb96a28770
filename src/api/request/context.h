#pragma once

#include <optional>
#include <string_view>

#include "api/request/handler.h"
#include "base/json_view.h"
#include "base/json_writer.h"
#include "core/operation.h"
#include "sandbox/visit.h"

namespace sandglass::core {
struct Manage;
}

namespace sandglass::api {

// What the handler of a control-plane call works with.
class Context : public Visit {
 public:
  // `endpoint` is as in Call.
  Context(Sandboxes& sandboxes, std::shared_ptr<Sandbox> sandbox, core::Caller caller,
          Origin origin, core::Operation operation = {}, std::string_view endpoint = {})
      : Visit{sandboxes, std::move(sandbox), caller, origin},
        operation_{operation},
        endpoint_{endpoint} {}

  // Puts the call through admission, and throws the error if it is refused. `resource` is the
  // table's name or the ARN that the call is about, if there is one. A handler calls this once,
  // after the checks that need no table and before it looks at any.
  void admit(std::string_view resource = {});
  // The same, for a call that needs more permissions, sets tags or is about an index.
  void admit(std::string_view resource, core::Manage details, std::string_view index_name = {});
  // Empty until `admit` has been called.
  std::optional<std::string_view> resource() const { return resource_; }

  std::string_view endpoint() const { return endpoint_; }

 private:
  core::Operation operation_;
  std::string_view endpoint_;
  // A copy, since it is read after the handler has returned.
  std::optional<std::string> resource_;
};

}  // namespace sandglass::api
