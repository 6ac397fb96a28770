#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

// This process's streams, user and limits.
namespace sandglass::os {

enum class Stream : std::uint8_t { Input, Output, Error };

// Makes the standard streams carry UTF-8 and escape sequences unchanged. Call it first in main.
void prepare_streams();
bool is_terminal(Stream stream);
// Reads and drops standard input until it ends. It holds no lock that an exit would wait for.
void wait_for_end_of_input();
// A write to a pipe that nobody reads then fails, and does not end the process.
void survive_closed_pipes();

// As a message names the user: `uid 1000`.
std::string user_description();

// Raises the limit on open files and sockets towards `wanted`. Gives the limit, or `wanted` if the
// limit is higher.
std::size_t raise_open_file_limit(std::size_t wanted);
// Keeps the allocator from hoarding freed memory. It is called before any thread is started.
void tune_allocator();
// Has it return the free pages that it has now. Some allocators return only those of this thread.
void give_back_free_memory();

}  // namespace sandglass::os
