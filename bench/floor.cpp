// What HTTP alone costs: a bare Beast server with Sandglass's threads, and one fixed answer.
// Usage: floor PORT ANSWER_BYTES

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <deque>
#include <iostream>
#include <memory>
#include <thread>

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;
using Answer = http::response<http::string_body>;

class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(Socket socket, Answer answer) : socket_{std::move(socket)}, answer_{std::move(answer)} {
    socket_.set_option(tcp::no_delay{true});
    // Beast reads no more at a time than the buffer has room for.
    buffer_.reserve(std::size_t{16} << 10);
  }

  void read() {
    request_ = {};
    http::async_read(socket_, buffer_, request_,
                     [self = shared_from_this()](error_code error, std::size_t) {
                       if (!error) self->write();
                     });
  }

 private:
  void write() {
    http::async_write(socket_, answer_, [self = shared_from_this()](error_code error, std::size_t) {
      if (!error) self->read();
    });
  }

  Socket socket_;
  Answer answer_;
  boost::beast::flat_buffer buffer_;
  http::request<http::string_body> request_;
};

struct Loop {
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{io.get_executor()};
  std::jthread thread{[this] { io.run(); }};
};

[[noreturn]] void serve(std::uint16_t port, std::size_t answer_bytes) {
  Answer answer{http::status::ok, 11, '{' + std::string(answer_bytes - 2, ' ') + '}'};
  answer.set(http::field::content_type, "application/x-amz-json-1.0");
  answer.prepare_payload();

  std::deque<Loop> loops{std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U)};
  tcp::acceptor acceptor{loops.front().io, {asio::ip::address_v4::loopback(), port}};
  for (std::size_t turn = 0;; ++turn) {
    Socket socket{loops[turn % loops.size()].io};
    acceptor.accept(socket);
    std::make_shared<Session>(std::move(socket), answer)->read();
  }
}

}  // namespace

int main(int /*count*/, char** arguments) {
  try {
    serve(static_cast<std::uint16_t>(std::stoi(arguments[1])), std::stoul(arguments[2]));
  } catch (const std::exception& error) {
    std::cerr << "floor: " << error.what() << '\n';
    return 1;
  }
}
