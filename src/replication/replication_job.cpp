#include "replication/replication_job.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "replication/delivery.h"
#include "replication/holds.h"
#include "replication/membership.h"
#include "replication/tombstones.h"
#include "storage/renewal.h"

namespace sandglass::replication {
namespace {

// Null for a table that is no replica.
TableRef oldest_replica(const Store& store, const TableRef& table) {
  const DefinitionRef definition = table->definition();
  if (!definition->replicates()) return nullptr;
  return store.catalog().find(definition->replica->regions.front(), definition->name);
}

}  // namespace

ReplicationJob::ReplicationJob(Store& store, Network& network)
    : store_{store},
      network_{network},
      agenda_{store,
              [this](const TableRef& table) {
                const bool is_oldest = oldest_replica(store_, table) == table;
                return is_oldest ? due_for(replicas_of(store_, table)) : std::nullopt;
              },
              [this](const TableRef& table) { return oldest_replica(store_, table); }} {}

std::optional<Time> ReplicationJob::due_for(const Replicas& replicas) const {
  for (const TableRef& replica : replicas) replica->wake_on_next_change();
  const View view = store_.view();
  const Outages outages = network_.outages();
  const Duration lag = store_.settings().replication_lag;
  const std::vector<Link> links = links_between(view, replicas);

  std::optional<Time> due;
  for (const Link& link : links) {
    due = earliest(due, link.moved() ? Time{} : link.due(outages, lag));
  }
  if (due == Time{}) return due;
  const Tombstones tombstones{view, horizon_of(links), lag};
  for (const TableRef& replica : replicas) {
    due = earliest(due, tombstones.due(*replica->definition()));
  }
  return due;
}

void ReplicationJob::step() {
  agenda_.for_each_due([&](const TableRef& table) {
    commit_with_replicas(store_, {&table, 1},
                         [&](Txn& txn) { advance(txn, replicas_of(store_, table)); });
  });
}

void ReplicationJob::advance(Txn& txn, const Replicas& replicas) {
  const View view = store_.view();
  const Outages outages = network_.outages();
  const Duration lag = store_.settings().replication_lag;
  std::vector<Link> links = links_between(view, replicas);
  std::vector<Arrival> arrivals = deliver(txn, links, [&](const Link& link) {
    const std::optional<Time> due = link.due(outages, lag);
    return due && *due <= txn.now();
  });

  const std::uint64_t horizon = horizon_of(links);
  const Tombstones tombstones{view, horizon, lag};
  for (const TableRef& replica : replicas) tombstones.clear(txn[replica]);
  txn.after_commit([this, arrivals = std::move(arrivals), replicas, horizon] {
    network_.record(arrivals);
    for (const TableRef& replica : replicas) network_.note_passed(replica->id(), horizon);
  });
}

void ReplicationJob::renew(Renewal& renewal) {
  for (const auto& [old_id, table] : renewal.successors) hold_for_members(*table);
  if (renewal.kind == Renewal::Kind::Restore) return;
  renewal.txn.after_commit([this] { network_.reset(); });

  // Emptying the tables also ends those that were being deleted.
  std::set<std::pair<std::string, std::string>> living;
  for (const auto& [old_id, table] : renewal.successors) {
    living.emplace(table->definition().region, table->definition().name);
  }
  for (const auto& [old_id, table] : renewal.successors) {
    if (!table->definition().replicates()) continue;
    const TableDefinition before = table->definition();
    table->alter().replica->joined_at = table->now();
    for (const std::string& region : before.replica->regions) {
      if (!living.contains({region, before.name})) forget_replica(*table, region);
    }
  }
}

std::string ReplicationJob::snapshot_obstacle() {
  for (const Replicas& replicas : global_tables(store_)) {
    if (std::ranges::all_of(links_between(store_.view(), replicas), &Link::empty)) continue;
    return concat("global table ", replicas.front()->definition()->name,
                  " has writes that have not reached every replica; resume replication, reconnect "
                  "its regions, or move the clock past replication-lag");
  }
  return {};
}

}  // namespace sandglass::replication
