#include "server/listener.h"

#include <algorithm>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <deque>
#include <future>
#include <list>
#include <thread>

#include "base/log.h"
#include "base/os/network.h"
#include "base/relay.h"
#include "base/text.h"
#include "server/connection.h"
#include "server/connection_limit.h"

namespace sandglass::server {
namespace {

namespace asio = boost::asio;
using asio::ip::address_v4;
using asio::ip::address_v6;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::chrono::seconds kShutdownGrace{3};
// After a failed accept, as when file descriptors have run out.
constexpr std::chrono::milliseconds kAcceptPause{50};
constexpr std::chrono::minutes kWarningInterval{1};
constexpr int kFreePortAttempts = 16;

std::string describe(const tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return concat(endpoint.address().is_v6() ? concat('[', host, ']') : host, ':', endpoint.port());
}

std::runtime_error cannot_listen(const tcp::endpoint& endpoint, error_code cause) {
  return std::runtime_error{
      concat("cannot listen on ", describe(endpoint), " (", cause.message(), "): ",
             cause == asio::error::address_in_use
                 ? "stop the program that has the port, or choose another --port"
                 : "choose another --host or --port")};
}

void run(EventLoop& loop) {
  while (true) {
    try {
      loop.io.run();
      return;
    } catch (const LeaveLoop&) {
      // Asio keeps what a thread posts from within the loop to itself until now, and wakes no
      // other.
      asio::post(loop.io, [] {});
      return;
    } catch (const std::exception& error) {
      log::error(concat("an I/O thread failed, and goes on: ", error.what()));
    }
  }
}

}  // namespace

// Each loop has a thread at a time. The first also accepts, and deals connections out in turn.
class Listener::Loops {
 public:
  explicit Loops(const ListenOptions& options) {
    clients_.idle_timeout = options.idle_timeout;
    // Asio opens a loop's own descriptors at first use, when there might be none left.
    for (EventLoop& loop : loops_) asio::steady_timer{loop.io}.cancel();

    const std::string host = options.host.value_or("localhost");
    if (host == "localhost") {
      listen_on_both(address_v4::loopback(), address_v6::loopback(), options.port);
    } else if (host == "*") {
      listen_on_both(address_v4::any(), address_v6::any(), options.port);
    } else {
      const tcp::endpoint endpoint{resolve(host), options.port};
      if (const error_code error = listen(endpoint)) throw cannot_listen(endpoint, error);
    }
    endpoint_ = acceptors_.front().local_endpoint();
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }

  void serve(HttpHandler& handler) {
    clients_.handler = &handler;
    for (tcp::acceptor& acceptor : acceptors_) accept(acceptor);
    signals_.async_wait([this](error_code, int) { finish(); });

    // Before any thread starts, since a signal may be waiting already.
    for (EventLoop& loop : loops_) keep_running_.push_back(asio::make_work_guard(loop.io));
    std::deque<Relay> relays;
    for (EventLoop& loop : loops_) relays.emplace_back([&loop] { run(loop); });
    finishing_.get_future().wait();
    const auto deadline = std::chrono::steady_clock::now() + kShutdownGrace;
    for (Relay& relay : relays) {
      relay.wait_for_end(duration_cast<Duration>(deadline - std::chrono::steady_clock::now()));
    }
    for (EventLoop& loop : loops_) loop.io.stop();
  }

  void on_each_loop(void (*work)()) {
    for (EventLoop& loop : loops_) {
      asio::post(loop.io, [work] {
        const RelayWork relay_work;
        step_aside(Delay::Work);
        work();
        if (has_stepped_aside()) throw LeaveLoop{};
      });
    }
  }

 private:
  asio::io_context& first_io() { return loops_.front().io; }

  asio::ip::address resolve(const std::string& host) {
    error_code error;
    const auto found = tcp::resolver{first_io()}.resolve(host, "0", error);
    if (error) {
      throw std::runtime_error{concat("--host ", host, " is not an address (", error.message(),
                                      "): give one such as 127.0.0.1 or 0.0.0.0")};
    }
    return found.begin()->endpoint().address();
  }

  error_code listen(const tcp::endpoint& endpoint) {
    try {
      tcp::acceptor acceptor{first_io(), endpoint.protocol()};
      acceptor.set_option(tcp::acceptor::reuse_address{os::kListenerReusesAddress});
      // Otherwise `::` would claim the IPv4 port too.
      if (endpoint.address().is_v6()) acceptor.set_option(asio::ip::v6_only{!acceptors_.empty()});
      acceptor.bind(endpoint);
      acceptor.listen();
      acceptors_.push_back(std::move(acceptor));
      return {};
    } catch (const boost::system::system_error& error) {
      return error.code();
    }
  }

  // `localhost` may resolve to either address, so another program on one of them is an error.
  // A machine without IPv6 is not.
  void listen_on_both(const address_v4& first, const address_v6& second, std::uint16_t port) {
    for (int attempt = 1;; ++attempt) {
      const tcp::endpoint v4{first, port};
      if (const error_code error = listen(v4)) throw cannot_listen(v4, error);
      const tcp::endpoint v6{second, acceptors_.front().local_endpoint().port()};
      const error_code error = listen(v6);
      if (error != asio::error::address_in_use) return;
      if (port != 0 || attempt == kFreePortAttempts) throw cannot_listen(v6, error);
      acceptors_.clear();
    }
  }

  void accept(tcp::acceptor& acceptor) {
    if (!acceptor.is_open()) return;
    if (clients_.served >= limit_.served && clients_.refused >= limit_.refused) {
      return accept_later(acceptor);
    }
    EventLoop& loop = loops_[next_loop_++ % loops_.size()];
    acceptor.async_accept(loop.io,
                          [this, &acceptor, &loop](error_code error, Connection::Socket socket) {
                            if (!acceptor.is_open()) return;
                            if (error) {
                              warn(concat("cannot accept connections for now: ", error.message()));
                              return accept_later(acceptor);
                            }
                            accept(acceptor);
                            admit(loop, std::move(socket));
                          });
  }

  void accept_later(tcp::acceptor& acceptor) {
    auto pause = std::make_shared<asio::steady_timer>(first_io(), kAcceptPause);
    pause->async_wait([this, &acceptor, pause](error_code) { accept(acceptor); });
  }

  void admit(EventLoop& loop, Connection::Socket socket) {
    const bool has_room = clients_.served < limit_.served;
    if (!has_room) {
      warn(concat("refusing connections: ", limit_.served, " are open; see docs/limits.md"));
    }
    std::make_shared<Connection>(loop, clients_, std::move(socket), has_room)->start();
  }

  void warn(std::string_view message) {
    const auto now = std::chrono::steady_clock::now();
    if (last_warning_ && now < *last_warning_ + kWarningInterval) return;
    last_warning_ = now;
    log::warn(message);
  }

  void finish() {
    for (tcp::acceptor& acceptor : acceptors_) acceptor.close();
    for (EventLoop& loop : loops_) {
      asio::post(loop.io, [&loop] {
        for (const auto& connection : std::unordered_set{loop.connections}) connection->finish();
      });
    }
    keep_running_.clear();
    finishing_.set_value();
  }

  const ConnectionLimit limit_ = claim_descriptors();
  // Half the cores, as the clients are on this machine too and need more than the server does. A
  // loop that shares its core with a client sleeps and wakes for each request.
  std::deque<EventLoop> loops_{std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U)};
  std::vector<asio::executor_work_guard<Connection::Executor>> keep_running_;
  asio::signal_set signals_{first_io(), SIGTERM, SIGINT};
  std::list<tcp::acceptor> acceptors_;
  tcp::endpoint endpoint_;
  // It may own connections, whose sockets must go before their loops.
  Clients clients_;
  std::size_t next_loop_ = 0;
  std::optional<std::chrono::steady_clock::time_point> last_warning_;
  std::promise<void> finishing_;
};

Listener::Listener(const ListenOptions& options) : loops_{std::make_unique<Loops>(options)} {}
Listener::~Listener() = default;

std::string Listener::address() const { return describe(loops_->endpoint()); }
bool Listener::is_loopback() const { return loops_->endpoint().address().is_loopback(); }
void Listener::serve(HttpHandler& handler) { loops_->serve(handler); }
void Listener::on_each_loop(void (*work)()) { loops_->on_each_loop(work); }

}  // namespace sandglass::server
