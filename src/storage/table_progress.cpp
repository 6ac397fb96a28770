#include "storage/table_progress.h"

#include <algorithm>

#include "storage/binary.h"

namespace sandglass {
namespace {

// Bits of a hold's byte, and of the table's.
constexpr int kKeepsItems = 1;
constexpr int kFollowsStream = 2;
constexpr int kPurged = 1;
constexpr int kLogSeeded = 2;

void append_totals(std::string& out, Totals totals) {
  append_varint(out, totals.items);
  append_varint(out, totals.bytes);
}

Totals read_totals(BinaryReader& in) { return {in.varint(), in.varint()}; }

void append_backfill(std::string& out, const std::optional<std::string>& place) {
  out += static_cast<char>(place.has_value());
  if (place) append_sized(out, *place);
}

std::optional<std::string> read_backfill(BinaryReader& in) {
  if (in.byte() == 0) return std::nullopt;
  return std::string{in.sized()};
}

}  // namespace

bool TableProgress::backfilling() const {
  return expiry_backfill || restamp || std::ranges::any_of(indexes, [](const auto& index) {
           return index.second.backfill.has_value();
         });
}

std::vector<IndexId> TableProgress::index_ids() const {
  std::vector<IndexId> ids;
  ids.reserve(indexes.size());
  for (const auto& [id, index] : indexes) ids.push_back(id);
  return ids;
}

std::string encode_progress(const TableProgress& progress) {
  std::string out;
  out.reserve(64);
  append_totals(out, progress.totals);
  append_fixed(out, epoch_micros(progress.last_commit));
  append_varint(out, progress.log.first);
  append_varint(out, progress.log.next);
  append_varint(out, progress.holds.size());
  for (const auto& [name, hold] : progress.holds) {
    append_sized(out, name);
    append_varint(out, hold.sequence);
    out += static_cast<char>((hold.keeps_items ? kKeepsItems : 0) |
                             (hold.follows_stream ? kFollowsStream : 0));
  }
  append_varint(out, progress.indexes.size());
  for (const auto& [id, index] : progress.indexes) {
    append_varint(out, id);
    append_totals(out, index.totals);
    append_backfill(out, index.backfill);
  }
  append_backfill(out, progress.expiry_backfill);
  out += static_cast<char>((progress.purged ? kPurged : 0) |
                           (progress.log_seeded_at ? kLogSeeded : 0));
  if (progress.log_seeded_at) append_fixed(out, epoch_micros(*progress.log_seeded_at));
  if (!progress.returned_at) return out;
  append_fixed(out, epoch_micros(*progress.returned_at));
  append_varint(out, progress.log_returns.size());
  for (const LogReturn& back : progress.log_returns) {
    append_varint(out, back.sequence);
    append_fixed(out, epoch_micros(back.time));
  }
  append_backfill(out, progress.restamp);
  return out;
}

TableProgress decode_progress(std::string_view bytes) {
  BinaryReader in{bytes};
  TableProgress progress{
      read_totals(in), BinaryReader::time(in.fixed()), {in.varint(), in.varint()}};
  for (std::size_t left = in.count(); left > 0; --left) {
    const std::string name{in.sized()};
    const std::uint64_t sequence = in.varint();
    const int needs = in.byte();
    progress.holds[name] = {sequence, (needs & kKeepsItems) != 0, (needs & kFollowsStream) != 0};
  }
  for (std::size_t left = in.count(); left > 0; --left) {
    const auto id = static_cast<IndexId>(in.varint());
    progress.indexes[id] = {read_totals(in), read_backfill(in)};
  }
  progress.expiry_backfill = read_backfill(in);
  const int flags = in.byte();
  progress.purged = (flags & kPurged) != 0;
  if ((flags & kLogSeeded) != 0) progress.log_seeded_at = BinaryReader::time(in.fixed());
  if (in.rest().empty()) return progress;
  progress.returned_at = BinaryReader::time(in.fixed());
  for (std::size_t left = in.count(); left > 0; --left) {
    progress.log_returns.push_back({in.varint(), BinaryReader::time(in.fixed())});
  }
  progress.restamp = read_backfill(in);
  in.expect_end();
  return progress;
}

}  // namespace sandglass
