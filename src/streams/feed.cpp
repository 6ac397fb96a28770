#include "streams/feed.h"

#include <algorithm>

#include "base/text.h"

namespace sandglass::streams {
namespace {

// Adds the table's streams from `position` on, and says whether the last of them is open.
bool add_parts(const TableRef& table, const FeedPosition& position, std::vector<FeedPart>& parts) {
  // Read before the definition, so that a later stream's records are never taken for an open one's.
  const LogSpan log = table->progress().log;
  const DefinitionRef definition = table->definition();
  if (definition->role == TableRole::Hidden) return false;

  const bool same_table = table->id() == position.table;
  bool open = false;
  for (const StreamDefinition& stream : definition->streams) {
    if (same_table && stream.label < position.label) continue;
    const std::uint64_t read = same_table && stream.label == position.label ? position.sequence : 0;
    const std::uint64_t first = std::max({stream.first_sequence, log.first, read});
    const std::uint64_t next = std::max(first, stream.end_sequence.value_or(log.next));
    open = !stream.closed_at && definition->role == TableRole::Listed;
    if (open || first < next) parts.push_back({{table, definition, stream}, {first, next}});
  }
  return open;
}

}  // namespace

std::optional<FeedPosition> FeedPosition::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '_');
  if (parts.size() != 3) return std::nullopt;
  const std::int64_t table = parse_integer(parts[0]).value_or(-1);
  const std::int64_t sequence = parse_integer(parts[2]).value_or(-1);
  if (table < 0 || sequence < 0) return std::nullopt;
  return FeedPosition{static_cast<TableId>(table), std::string{parts[1]},
                      static_cast<std::uint64_t>(sequence)};
}

std::string FeedPosition::to_string() const { return concat(table, '_', label, '_', sequence); }

std::string FeedPart::arn(const ArnStyle& style, std::string_view region) const {
  return style.arn(region, stream.table_definition->name, "stream", stream.definition.label);
}

std::string reader_hold_prefix(std::string_view label) { return concat("reader/", label, '/'); }

std::optional<FeedPosition> Feed::start(StartingPosition where) const {
  const TableRef table = store.catalog().find(region, table_name);
  std::vector<FeedPart> parts;
  if (!table || !add_parts(table, {}, parts)) return std::nullopt;
  const FeedPart& open = parts.back();
  if (where == StartingPosition::Latest) return open.at(open.unread.next);
  const std::uint64_t oldest =
      store.view().log(table->id()).first_at_or_after(store.clock().now() - kRetention);
  return open.at(std::max(open.unread.first, oldest));
}

std::vector<FeedPart> Feed::ahead_of(const FeedPosition& position) const {
  std::vector<FeedPart> parts;
  const auto add = [&](const TableRef& table) {
    const DefinitionRef definition = table->definition();
    return definition->region == region && definition->name == table_name &&
           add_parts(table, position, parts);
  };
  if (const TableRef table = store.catalog().find(position.table); table && add(table)) {
    return parts;
  }
  for (const TableRef& table : store.catalog().all(region, table_name)) {
    if (table->id() > position.table && add(table)) break;
  }
  return parts;
}

}  // namespace sandglass::streams
