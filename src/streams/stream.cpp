#include "streams/stream.h"

#include <algorithm>
#include <array>

#include "base/bytes.h"
#include "base/iso_time.h"
#include "base/text.h"
#include "storage/log_holds.h"

namespace sandglass::streams {
namespace {

constexpr std::array<std::string_view, 4> kViewNames{"KEYS_ONLY", "NEW_IMAGE", "OLD_IMAGE",
                                                     "NEW_AND_OLD_IMAGES"};

bool readable(const StreamDefinition& stream, Time now) {
  return !stream.closed_at || now <= *stream.closed_at + kRetention;
}

std::optional<Stream> stream_in(const TableRef& table, std::string_view label, Time now) {
  const DefinitionRef definition = table->definition();
  const auto found = std::ranges::find(definition->streams, label, &StreamDefinition::label);
  if (found == definition->streams.end() || !readable(*found, now)) return std::nullopt;
  return Stream{table, definition, *found};
}

// As Catalog::visit_streams, of those that can still be read.
void visit_readable(const Store& store, std::string_view region, std::string_view table_name,
                    std::optional<StreamName> after, Catalog::StreamVisitor visit) {
  const Time now = store.clock().now();
  store.catalog().visit_streams(
      region, table_name, after,
      [&](const TableRef& table, const DefinitionRef& definition, const StreamDefinition& stream) {
        return !readable(stream, now) || visit(table, definition, stream);
      });
}

std::string free_label(const Store& store, const TableDefinition& table, Time now,
                       std::optional<Duration> shift) {
  now += shift.value_or(Duration{});
  // An earlier label is in nobody's way, and a name that tests make again and again has thousands.
  const std::string earliest = format_timestamp(now);
  std::vector<std::string> taken;
  const auto note = [&](const std::string& label) {
    if (label < earliest) return false;
    taken.push_back(label);
    return true;
  };
  note(table.latest_stream_label);
  visit_readable(store, table.region, table.name, std::nullopt,
                 [&](const TableRef&, const DefinitionRef&, const StreamDefinition& stream) {
                   return note(stream.label);
                 });
  std::ranges::sort(taken);
  if (!shift && !taken.empty()) {
    // Streams are ordered by label, so labels must rise even after the clock has gone back.
    now = std::max(now, parse_iso_time(taken.back()).value_or(IsoTime{}).time);
  }
  while (std::ranges::binary_search(taken, format_timestamp(now))) {
    now += std::chrono::milliseconds{1};
  }
  return format_timestamp(now);
}

}  // namespace

std::string_view view_name(StreamView view) {
  return kViewNames.at(static_cast<std::size_t>(view));
}

std::optional<StreamView> view_named(std::string_view name) {
  const auto* found = std::ranges::find(kViewNames, name);
  if (found == kViewNames.end()) return std::nullopt;
  return static_cast<StreamView>(found - kViewNames.begin());
}

std::string_view stream_status(const StreamDefinition& stream, Time now) {
  if (now < stream.settles_at) return stream.closed_at ? "DISABLING" : "ENABLING";
  return stream.closed_at ? "DISABLED" : "ENABLED";
}

std::string hold_name(const StreamDefinition& stream) { return concat("stream/", stream.label); }

void open_stream(const Store& store, TableDraft& table, StreamView view,
                 std::optional<Duration> label_shift) {
  const Settings settings = store.settings();
  const StreamDefinition stream{
      .label = free_label(store, table.definition(), table.now(), label_shift),
      .view = view,
      .created_at = table.now(),
      .settles_at = table.now() + settings.transition_delay,
      .first_sequence = table.progress().log.next,
      .shard_count = settings.stream_shards,
      .rollover = settings.stream_rollover,
      .salt = random_bits() | 1U};
  LogHolds{table}.hold(hold_name(stream), Hold::of_stream(stream.first_sequence));
  table.alter().latest_stream_label = stream.label;
  table.alter().streams.push_back(stream);
}

void close_stream(const Store& store, TableDraft& table) {
  if (table.definition().open_stream() == nullptr) return;
  StreamDefinition& stream = table.alter().streams.back();
  stream.closed_at = table.now();
  stream.settles_at = table.now() + store.settings().transition_delay;
  stream.end_sequence = table.progress().log.next;
}

std::vector<Stream> list_streams(const Store& store, std::string_view region,
                                 std::string_view table_name, std::optional<StreamName> after,
                                 std::size_t limit) {
  std::vector<Stream> page;
  visit_readable(
      store, region, table_name, after,
      [&](const TableRef& table, const DefinitionRef& definition, const StreamDefinition& stream) {
        page.push_back({table, definition, stream});
        return page.size() < limit;
      });
  return page;
}

std::optional<Stream> find_stream(const Store& store, std::string_view region,
                                  std::string_view table_name, std::string_view label) {
  if (const TableRef listed = store.catalog().find(region, table_name)) {
    if (auto stream = stream_in(listed, label, store.clock().now())) return stream;
  }
  std::optional<Stream> found;
  // No table's name sorts as late as this one.
  const StreamName just_before{label, "~"};
  visit_readable(
      store, region, table_name, just_before,
      [&](const TableRef& table, const DefinitionRef& definition, const StreamDefinition& stream) {
        if (stream.label == label) found = Stream{table, definition, stream};
        return false;
      });
  return found;
}

}  // namespace sandglass::streams
