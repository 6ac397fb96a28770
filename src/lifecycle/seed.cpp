#include "lifecycle/seed.h"

#include <algorithm>
#include <map>
#include <set>

#include "backup/recovery_window.h"
#include "base/log.h"
#include "base/text.h"
#include "model/error.h"
#include "replication/membership.h"
#include "replication/replicas.h"
#include "storage/upkeep_draft.h"
#include "streams/kinesis/destination.h"
#include "streams/stream.h"

namespace sandglass {
namespace {

// No table's name has one.
constexpr char kSeparator = ' ';

// In name order.
std::vector<std::string> tables_given(const Store& store, std::string_view region) {
  const std::optional<std::string> record = store.record(Seed::kRecordKind, region);
  if (!record) return {};
  const std::vector<std::string_view> names = split(*record, kSeparator);
  return {names.begin(), names.end()};
}

bool was_given(const Store& store, std::string_view region, const std::string& table) {
  return std::ranges::binary_search(tables_given(store, region), table);
}

// By region, the names to add to those that it has been given.
using Gifts = std::map<std::string, std::set<std::string>, std::less<>>;

std::string encode_names(const std::set<std::string>& names) {
  return join(std::vector<std::string>{names.begin(), names.end()}, {&kSeparator, 1});
}

void record(const Store& store, Txn& txn, Gifts gifts) {
  for (auto& [region, names] : gifts) {
    for (std::string& name : tables_given(store, region)) names.insert(std::move(name));
    txn.put_record(Seed::kRecordKind, region, encode_names(names));
  }
}

// A table's Kinesis stream is in its own region, unless that is no name of AWS's, as under
// --shared-db.
std::string stream_in(std::string_view region, const KinesisDestination& destination) {
  streams::KinesisArn arn = streams::KinesisArn::parse(destination.stream_arn).value();
  arn.region = region;
  const std::string moved = arn.to_string();
  const bool is_aws_region = region.find('-') != std::string_view::npos;
  return is_aws_region && streams::KinesisArn::parse(moved) ? moved : destination.stream_arn;
}

TableDraft& create(const Store& store, Txn& txn, const SeedDefinition& seed,
                   std::string_view region) {
  TableDefinition definition = seed.definition;
  definition.region = region;
  definition.as_seeded = true;
  if (definition.on_demand) definition.on_demand_since = txn.now();
  const std::optional<RecoveryDefinition> recovery = std::exchange(definition.recovery, {});
  TableDraft& table = txn.create(std::move(definition));
  if (recovery) backup::enable_recovery(table, recovery->period_days);
  if (seed.stream) {
    streams::open_stream(store, table, seed.stream->view);
    StreamDefinition& stream = table.alter().streams.back();
    stream.settles_at = table.now();
    stream.policy = seed.stream->policy;
    stream.tags = seed.stream->tags;
  }
  if (seed.kinesis) {
    streams::enable_destination(table, stream_in(region, *seed.kinesis), seed.kinesis->precision,
                                {});
  }
  return table;
}

// Says whether it made the table global, which it does for a request from one of its regions.
bool create_replicas(const Store& store, Txn& txn, const SeedTable& seed, const SeedItems& items,
                     std::string_view asker, Gifts& gifts) {
  const std::string& name = seed.definition.name;
  const auto region_of = [](const SeedDefinition& replica) -> std::string_view {
    return replica.definition.region;
  };
  if (std::ranges::count(seed.replicas, asker, region_of) == 0) return false;
  for (const SeedDefinition& replica : seed.replicas) {
    const std::string_view region = region_of(replica);
    if (!store.catalog().find(region, name) && !was_given(store, region, name)) continue;
    log::warn(concat("table ", name, " gets no replicas, as ", region,
                     " has had one of that name; a reset of the sandbox makes them"));
    return false;
  }
  std::vector<TableDraft*> founders;
  for (const SeedDefinition& replica : seed.replicas) {
    founders.push_back(&create(store, txn, replica, region_of(replica)));
    // It must never give way to another table's replica.
    founders.back()->alter().as_seeded = false;
    gifts[replica.definition.region].insert(name);
  }
  replication::found(founders, seed.consistency);
  for (TableDraft* founder : founders) items.fill(*founder);
  return true;
}

// A global table's replicas are filled together, with items that any write outranks.
void fill_if_empty(Txn& txn, const replication::Replicas& replicas, const SeedItems& items) {
  for (const TableRef& replica : replicas) {
    if (txn[replica].progress().totals.items > 0 || txn[replica].definition().being_filled())
      return;
  }
  const TableDefinition& definition = txn[replicas.front()].definition();
  try {
    items.require_fit(definition);
  } catch (const ApiError& error) {
    log::warn(concat("table ", definition.name,
                     " is left empty, as the seed's items do not fit it: ", error.message()));
    return;
  }
  for (const TableRef& replica : replicas) {
    UpkeepDraft{txn[replica]}.leave_as_seeded();
    items.fill(txn[replica]);
  }
}

}  // namespace

Seed::Seed(Database& database, std::vector<SeedTable> tables)
    : tables_{std::move(tables)}, items_{database} {
  std::set<std::string> names;
  for (SeedTable& table : tables_) {
    names.insert(table.definition.name);
    items_.add(table);
  }
  all_given_ = encode_names(names);
}

bool Seed::lacks_any(const std::vector<std::string>& given) const {
  return std::ranges::any_of(tables_, [&](const SeedTable& table) {
    return !std::ranges::binary_search(given, table.definition.name);
  });
}

void Seed::apply(Store& store, std::string_view stored_region) const {
  if (store.record(kRecordKind, stored_region) == all_given_) return;
  if (!lacks_any(tables_given(store, stored_region))) return;

  const std::vector<TableRef> locked = store.catalog().listed();
  store.change_catalog(locked, [&](Txn& txn) {
    const std::vector<std::string> given = tables_given(store, stored_region);
    if (!lacks_any(given)) return;
    const std::set<TableRef> were_locked{locked.begin(), locked.end()};
    Gifts gifts;
    for (const SeedTable& table : tables_) {
      const std::string& name = table.definition.name;
      if (std::ranges::binary_search(given, name)) continue;
      gifts[std::string{stored_region}].insert(name);
      const TableRef existing = store.catalog().find(stored_region, name);
      if (!existing) {
        if (create_replicas(store, txn, table, items_, stored_region, gifts)) continue;
        items_.fill(create(store, txn, table, stored_region));
        continue;
      }
      const replication::Replicas replicas = replication::replicas_of(store, existing);
      bool fills = true;
      for (const TableRef& replica : replicas) {
        const std::string region = replica->definition()->region;
        fills &= were_locked.contains(replica) &&
                 (region == stored_region || !was_given(store, region, name));
        gifts[region].insert(name);
      }
      if (fills) fill_if_empty(txn, replicas, items_);
    }
    record(store, txn, std::move(gifts));
    // A seed stands for data that was there all along, so no lag hides it.
    txn.after_commit([&store] { store.forget_past(); });
  });
}

void seed_follows_replica(const Store& store, Txn& txn, const TableDefinition& source,
                          std::string_view region) {
  if (!was_given(store, source.region, source.name)) return;
  record(store, txn, {{std::string{region}, {source.name}}});
}

}  // namespace sandglass
