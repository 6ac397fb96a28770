#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "model/key_schema.h"

// What is declared about a table. storage/definition_codec.cpp stores it, and fails to compile if
// it lacks a member. Enumerators are stored by number, so only append to them. A new member that is
// a time also goes into model/clock_return.cpp.
namespace sandglass {

using TableId = std::uint64_t;
using IndexId = std::uint32_t;

enum class Status : std::uint8_t { Active, Creating, Updating, Deleting };
std::string_view status_name(Status status);

// A status that lasts until a time. Deleting lasts until the thing is gone.
struct Transition {
  Status status = Status::Active;
  Time until;
  // It also lasts, whatever the time, until some work is done.
  bool awaits_work = false;

  Status at(Time now) const {
    return awaits_work || now < until || status == Status::Deleting ? status : Status::Active;
  }
};

// A member of 0 was not given.
struct Throughput {
  std::int64_t read = 0;
  std::int64_t write = 0;

  bool operator==(const Throughput&) const = default;
};

// It limits requests only under `enforce-capacity`.
struct Capacity {
  Throughput provisioned;
  Throughput on_demand_limit;
  Throughput warm;
  std::optional<Time> last_increase;
  std::optional<Time> last_decrease;
  std::int64_t decreases_that_day = 0;
};

// Contributor Insights: recorded and reported, with no metrics behind it.
struct Insights {
  bool enabled = false;
  // Empty if never given.
  std::string mode;
  std::optional<Time> changed_at;
  Time settles_at;
};

// It binds only callers that are principals.
struct ResourcePolicy {
  // Empty if there is no policy.
  std::string document;
  std::string revision;
};

using Tags = std::map<std::string, std::string>;

enum class Distance : std::uint8_t { Cosine, Euclidean, DotProduct };

// What a vector index has beyond a global one. Its `keys` are its HASH element, if it has one.
struct VectorDefinition {
  std::string attribute;
  std::size_t dimensions = 0;
  Distance distance = Distance::Cosine;
  // The HASH and INLINE_FILTER elements, as they were listed.
  std::vector<KeyAttribute> search_schema;

  bool operator==(const VectorDefinition&) const = default;
};

enum class ProjectionType : std::uint8_t { All, KeysOnly, Include };

struct IndexDefinition {
  // Never reused within a table.
  IndexId id = 0;
  std::string name;
  bool global = true;
  KeySchema keys;
  ProjectionType projection = ProjectionType::All;
  std::vector<std::string> non_key_attributes;
  Capacity capacity;
  Transition transition;
  // For an index added to a live table: when, within CREATING, it starts to show as backfilling.
  std::optional<Time> backfills_from;
  Insights insights;
  // Makes a global index a vector index, which only SearchVectors reads.
  std::optional<VectorDefinition> vector;

  // Whether both would have the same entries for any items.
  bool has_entries_of(const IndexDefinition& other) const;
};

inline bool is_global_secondary(const IndexDefinition& index) {
  return index.global && !index.vector;
}

enum class StreamView : std::uint8_t { KeysOnly, NewImage, OldImage, NewAndOldImages };

// A return of the clock, as a stream remembers it. streams/stream_time.h says why.
struct StreamReturn {
  // The first change after it.
  std::uint64_t sequence = 0;
  Time from;
  Time to;
  // How far stream time is ahead of the clock from then on.
  Duration shift{};
};

// A stream shows its table's change log from `first_sequence` up to, but not, `end_sequence`.
struct StreamDefinition {
  std::string label;
  StreamView view = StreamView::KeysOnly;
  Time created_at;
  std::optional<Time> closed_at;
  // The end of ENABLING or, once closed, of DISABLING.
  Time settles_at;
  std::uint64_t first_sequence = 0;
  std::optional<std::uint64_t> end_sequence;
  std::uint32_t shard_count = 1;
  std::optional<Duration> rollover;
  ResourcePolicy policy;
  Tags tags;
  // Random, so that no two streams share a shard id or an event id. Streams of format 1 have 0.
  std::uint64_t salt = 0;
  // When its first shards start, in stream time. Empty means `created_at`.
  std::optional<Time> shards_from;
  // Oldest first.
  std::vector<StreamReturn> returns;
};

// A Kinesis stream that gets the table's changes.
struct KinesisDestination {
  // It is Unchecked until its stream has been looked for.
  enum class State : std::uint8_t { Unchecked, Enabled, Updated, Disabled, Failed };

  // Random. It names the hold, and makes event ids differ.
  std::uint64_t id = 0;
  std::string stream_arn;
  // MILLISECOND or MICROSECOND. Empty if it was never given.
  std::string precision;
  State state = State::Unchecked;
  // The end of ENABLING, UPDATING or DISABLING.
  Time settles_at;
  // Once it is disabled: the first change that it does not get.
  std::optional<std::uint64_t> end_sequence;
  // Why it could not be enabled.
  std::string failure;
};

struct TtlDefinition {
  bool enabled = false;
  // Kept after TTL is turned off, for the DISABLING status.
  std::string attribute;
  std::optional<Time> changed_at;
  Time settles_at;
};

// Point-in-time recovery, while it is on.
struct RecoveryDefinition {
  // Nothing older can be restored, however long the period.
  Time since;
  std::int64_t period_days = 0;
};

// What a table was restored from.
struct RestoreOrigin {
  std::string region;
  std::string table;
  // Empty for a point in time.
  std::string backup_id;
  Time time;
};

// A scalable target, with its target-tracking policy.
struct AutoScaling {
  std::int64_t minimum = 0;
  std::int64_t maximum = 0;
  // Empty for the service-linked role.
  std::string role_arn;
  // Empty if there is no policy.
  std::string policy_name;
  double target = 0;
  std::optional<bool> disable_scale_in;
  std::optional<std::int64_t> scale_in_cooldown;
  std::optional<std::int64_t> scale_out_cooldown;
  bool scale_in_suspended = false;
  bool scale_out_suspended = false;
  bool schedules_suspended = false;
  // Each is empty if it is as old as the table.
  std::optional<Time> registered_at;
  std::optional<Time> policy_put_at;
  Tags tags;
};

// By index name. The empty name is the table's own.
using AutoScalings = std::map<std::string, AutoScaling, std::less<>>;

// A table's place in a global table, whose replicas are the tables of its name in `regions`.
struct ReplicaDefinition {
  bool strong = false;
  // Oldest first, and the same on every replica.
  std::vector<std::string> regions;
  // Empty if there is none.
  std::string witness;
  // The region that this replica was added from. Empty for the first.
  std::string source;
  Time joined_at;
};

enum class TableRole : std::uint8_t {
  // Found by its name.
  Listed,
  // Holds the items of a backup, a snapshot or the seed. Nothing in it expires.
  Hidden,
  // Deleted, and kept only while its change log is held.
  Dropped,
};

// The ways in which a table is made from another, without being the same table.
enum class Occasion : std::uint8_t {
  // A reset that keeps the tables makes each anew, empty.
  Reset,
  // A table is restored from a backup or to a point in time.
  Restore,
  // A global table gets a new replica.
  Replica,
};

// Each part of a definition says on which occasions the new table gets it. model/carry_over.h
// applies that. The restore of a snapshot keeps every part.
struct KeptBy {
  bool reset = false;
  bool restore = false;
  bool replica = false;

  constexpr bool includes(Occasion occasion) const {
    return occasion == Occasion::Reset ? reset : occasion == Occasion::Restore ? restore : replica;
  }
};

// Which table this is, and where it stands in its life.
struct TableIdentity {
  static constexpr KeptBy kKeptBy{.reset = true};

  // It is never reused within a data directory.
  TableId id = 0;
  std::string sandbox;
  std::string region;
  std::string name;
  // The TableId that DescribeTable shows.
  std::string uuid;
  TableRole role = TableRole::Listed;
  Time created_at;
  Transition transition;
  std::optional<RestoreOrigin> restored_from;
  // Whether the seed made the table, and nothing but expiry has changed it since.
  bool as_seeded = false;
  // When it was given the seed's items.
  std::optional<Time> seeded_at;
};

// What decides how items are stored and found.
struct TableSchema {
  static constexpr KeptBy kKeptBy{.reset = true, .restore = true, .replica = true};

  KeySchema keys;
  std::vector<IndexDefinition> indexes;
  IndexId next_index_id = 1;
};

struct TableBilling {
  static constexpr KeptBy kKeptBy{.reset = true, .restore = true, .replica = true};

  bool on_demand = false;
  std::optional<Time> on_demand_since;
  Capacity capacity;
};

// It is only stored and returned. A key belongs to one region, so a replica gets its own.
struct TableEncryption {
  static constexpr KeptBy kKeptBy{.reset = true, .restore = true};

  // Empty for the AWS-owned key.
  std::string kms_key_arn;
};

// The settings that all replicas of a global table start with, and that a restore drops.
struct SharedSettings {
  static constexpr KeptBy kKeptBy{.reset = true, .replica = true};

  TtlDefinition ttl;
  // Empty if it was never given.
  std::string table_class;
  std::optional<Time> table_class_changed_at;
  AutoScalings read_scaling;
  AutoScalings write_scaling;
};

// The settings that belong to one table in one region. None bears on how items are stored.
struct RegionalSettings {
  static constexpr KeptBy kKeptBy{.reset = true};

  bool deletion_protection = false;
  Tags tags;
  ResourcePolicy policy;
  Insights insights;
};

// The readers of the table's change log. After a reset each starts again from an empty log.
struct LogReaders {
  static constexpr KeptBy kKeptBy{.reset = true};

  std::optional<RecoveryDefinition> recovery;
  std::optional<ReplicaDefinition> replica;
  // Oldest first. Only the last can be open.
  std::vector<StreamDefinition> streams;
  // It outlives the stream that it names.
  std::string latest_stream_label;
  // Oldest first. Only the last can be live.
  std::vector<KinesisDestination> kinesis;
};

template <class... Parts>
struct MadeOf : Parts... {};

// These call `visit` with each part of a definition in turn.
template <class... Parts>
void for_each_part(MadeOf<Parts...>& whole, const auto& visit) {
  (visit(static_cast<Parts&>(whole)), ...);
}
template <class... Parts>
void for_each_part(const MadeOf<Parts...>& whole, const auto& visit) {
  (visit(static_cast<const Parts&>(whole)), ...);
}

// It has no members of its own: a new one goes into the part whose rule suits it, or a new part.
struct TableDefinition : MadeOf<TableIdentity, TableSchema, TableBilling, TableEncryption,
                                SharedSettings, RegionalSettings, LogReaders> {
  // A table with the same name and keys, which holds items for a backup, a snapshot or an export.
  TableDefinition hidden_copy() const;
  // The same, but it also has index entries and expiry entries, for other tables to share.
  TableDefinition hidden_copy_with_entries() const;

  const IndexDefinition* find_index(std::string_view index_name) const;
  const StreamDefinition* open_stream() const;
  // The Kinesis destination that is neither disabled nor failed, or null.
  const KinesisDestination* live_destination() const;
  // While a restore or an import fills the table, it is CREATING.
  bool being_filled() const { return transition.awaits_work; }
  // When the items that come from a seed count as written. A copy of them is as old as its table.
  Time seed_time() const { return seeded_at.value_or(created_at); }
  // Whether writes make expiry entries.
  bool expires_items() const { return ttl.enabled && role != TableRole::Dropped; }
  // A global table's items expire in its oldest replica alone, so that each expires once.
  bool sweeps_items() const {
    return ttl.enabled && role == TableRole::Listed &&
           (!replica || replica->regions.front() == region);
  }
  bool replicates() const { return replica && role == TableRole::Listed; }
  bool strongly_consistent() const { return replicates() && replica->strong; }

  // Every key attribute of the table and its indexes, once, in name order.
  std::vector<KeyAttribute> key_attributes() const;
  bool projects(const IndexDefinition& index, std::string_view attribute) const;
  // What `index` holds for `item`. Empty if the item lacks a usable index key or vector.
  std::optional<Item> index_entry(const IndexDefinition& index, const Item& item) const;
  // The size that a write of an item or an index entry is billed at. It is size_of, except that an
  // indexed vector takes 4 bytes a dimension.
  std::size_t billed_size(const Item& item) const;
};

}  // namespace sandglass
