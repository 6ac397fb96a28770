#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/http_message.h"

namespace sandglass::server {

struct ListenOptions {
  // Empty listens on both loopback addresses, and "*" on every address.
  std::optional<std::string> host;
  // 0 picks a free port.
  std::uint16_t port = 8000;
  // Longer than SDKs keep an unused connection in their pools.
  Duration idle_timeout = std::chrono::minutes{10};
};

// The listening sockets and the I/O threads.
class Listener {
 public:
  // Clients can connect once this returns. Throws std::runtime_error, saying what to do.
  explicit Listener(const ListenOptions& options);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  // No answer may be given after this starts.
  ~Listener();

  // HOST:PORT, as in a URL.
  std::string address() const;
  bool is_loopback() const;

  // Serves until SIGTERM or SIGINT, then gives requests in flight a few seconds to finish.
  void serve(HttpHandler& handler);
  // Has the thread of each event loop hand its loop on and then call `work`. Thread-safe.
  void on_each_loop(void (*work)());

 private:
  class Loops;
  std::unique_ptr<Loops> loops_;
};

}  // namespace sandglass::server
