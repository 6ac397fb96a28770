#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <cstdlib>

#include "base/os/this_process.h"

namespace sandglass::os {
namespace {

HANDLE handle(Stream stream) {
  if (stream == Stream::Input) return GetStdHandle(STD_INPUT_HANDLE);
  return GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

// Arguments, variables and paths are UTF-8 already, by windows.manifest.
void prepare_streams() {
  for (const Stream stream : {Stream::Output, Stream::Error}) {
    DWORD mode = 0;
    if (GetConsoleMode(handle(stream), &mode)) {
      SetConsoleMode(handle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    } else {
      _setmode(static_cast<int>(stream), _O_BINARY);
    }
  }
  // The code pages belong to the console, which outlives this process.
  static const UINT input_page = GetConsoleCP();
  static const UINT output_page = GetConsoleOutputCP();
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    SetConsoleCP(input_page);
    SetConsoleOutputCP(output_page);
  });
}

// _isatty would also say yes to NUL.
bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle(stream), &mode);
}

void wait_for_end_of_input() {
  std::array<char, 512> ignored{};
  DWORD count = 0;
  while (ReadFile(handle(Stream::Input), ignored.data(), DWORD{ignored.size()}, &count, nullptr) &&
         count > 0) {
  }
}

void survive_closed_pipes() {}

std::string user_description() { return "this user"; }

std::size_t raise_open_file_limit(std::size_t wanted) { return wanted; }

void tune_allocator() {}
void give_back_free_memory() {}

}  // namespace sandglass::os

#endif
