#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/store.h"

// A stream is a window on its table's change log, kept by a hold.
namespace sandglass::streams {

inline constexpr Duration kRetention = std::chrono::hours{24};

std::string_view view_name(StreamView view);
std::optional<StreamView> view_named(std::string_view name);

// ENABLING, ENABLED, DISABLING or DISABLED.
std::string_view stream_status(const StreamDefinition& stream, Time now);
std::string hold_name(const StreamDefinition& stream);

// The table has no open stream. The new one's label is its time, or the first free millisecond
// from the latest label under the table's name. With `label_shift` it is the first free one from
// that long after its time, for a table whose earlier streams go in the same commit.
void open_stream(const Store& store, TableDraft& table, StreamView view,
                 std::optional<Duration> label_shift = {});
// Does nothing if the table has no open stream.
void close_stream(const Store& store, TableDraft& table);

// A stream and its table, which may have been dropped.
struct Stream {
  TableRef table;
  DefinitionRef table_definition;
  StreamDefinition definition;
};

// Up to `limit` readable streams of a region, newest first, from the one that follows `after`. An
// empty `table_name` means every table.
std::vector<Stream> list_streams(const Store& store, std::string_view region,
                                 std::string_view table_name, std::optional<StreamName> after,
                                 std::size_t limit);
std::optional<Stream> find_stream(const Store& store, std::string_view region,
                                  std::string_view table_name, std::string_view label);

}  // namespace sandglass::streams
