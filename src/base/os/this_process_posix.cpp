#ifndef _WIN32

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "base/os/this_process.h"

#if defined(SANDGLASS_MIMALLOC)
#include <mimalloc.h>
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace sandglass::os {

void prepare_streams() {}

bool is_terminal(Stream stream) { return ::isatty(static_cast<int>(stream)) == 1; }

void wait_for_end_of_input() {
  std::array<char, 512> ignored{};
  for (;;) {
    const auto count = ::read(STDIN_FILENO, ignored.data(), ignored.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return;
  }
}

void survive_closed_pipes() { std::signal(SIGPIPE, SIG_IGN); }

std::string user_description() { return "uid " + std::to_string(::geteuid()); }

std::size_t raise_open_file_limit(std::size_t wanted) {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{std::min<rlim_t>(wanted, limit.rlim_max), limit.rlim_max};
  if (limit.rlim_cur < raised.rlim_cur && ::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return static_cast<std::size_t>(std::min<rlim_t>(limit.rlim_cur, wanted));
}

void tune_allocator() {
#ifdef __GLIBC__
  // Left alone, glibc raises these thresholds to the largest block that was freed. Each thread's
  // heap then keeps the buffers of large requests, and the peak is twice what is in use.
  constexpr int kLargeBlock = 2 << 20;
  ::mallopt(M_MMAP_THRESHOLD, kLargeBlock);
  ::mallopt(M_TRIM_THRESHOLD, 4 * kLargeBlock);
  // It would also make eight heaps for each core, and a loop that passes from thread to thread
  // would leave pieces of the data in every one.
  ::mallopt(M_ARENA_MAX, static_cast<int>(std::max(2U, std::thread::hardware_concurrency())));
#endif
}

void give_back_free_memory() {
#if defined(SANDGLASS_MIMALLOC)
  ::mi_collect(true);
#elif defined(__GLIBC__)
  ::malloc_trim(0);
#endif
}

}  // namespace sandglass::os

#endif
