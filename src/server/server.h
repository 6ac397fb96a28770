#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "capacity/report/prices.h"
#include "inputs/functions/stream_handlers.h"
#include "sandbox/sandboxes.h"
#include "server/listener.h"
#include "server/url.h"

namespace sandglass::server {

struct ServerOptions {
  ListenOptions listen;
  SandboxesOptions sandboxes;
  std::vector<std::string> cors_origins;
  // `GET /` gets 400, as from DynamoDB Local.
  bool refuse_probes = false;
  // A signature may have an empty key or region, as for DynamoDB Local.
  bool takes_blank_credentials = false;
  std::optional<Url> kinesis_endpoint;
  // Present with --functions.
  std::optional<inputs::StreamHandlers> handlers;
  capacity::Prices prices;
};

// Puts the parts together and serves until SIGTERM or SIGINT. `on_ready` gets HOST:PORT once
// requests will be answered. If it cannot start, it throws an error that says what to do.
void run_server(ServerOptions options, FunctionRef<void(const std::string&)> on_ready);

}  // namespace sandglass::server
