#pragma once

#include "replication/network.h"
#include "replication/replicas.h"
#include "storage/background_job.h"
#include "storage/table_agenda.h"

namespace sandglass::replication {

// Delivers the writes that have fallen due, and erases the tombstones that every replica has
// passed.
class ReplicationJob final : public BackgroundJob {
 public:
  ReplicationJob(Store& store, Network& network);

  std::optional<Time> next_due() override { return agenda_.next_due(); }
  void step() override;
  void renew(Renewal& renewal) override;
  std::string snapshot_obstacle() override;

 private:
  std::optional<Time> due_for(const Replicas& replicas) const;
  void advance(Txn& txn, const Replicas& replicas);

  Store& store_;
  Network& network_;
  // A global table stands in it as its oldest replica.
  TableAgenda agenda_;
};

}  // namespace sandglass::replication
