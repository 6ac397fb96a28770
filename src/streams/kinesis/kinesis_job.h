#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "storage/background_job.h"
#include "streams/kinesis/sender.h"

namespace sandglass::streams {

// Keeps a sender for each of a sandbox's Kinesis destinations that has a hold.
class KinesisJob final : public BackgroundJob {
 public:
  // `delivery` must outlive the job. If it is null, nothing is sent.
  KinesisJob(Store& store, const Delivery* delivery, DoorbellRef doorbell)
      : store_{store},
        inbox_{store.news().subscribe()},
        delivery_{delivery},
        doorbell_{std::move(doorbell)} {}

  std::optional<Time> next_due() override;
  void step() override;
  bool settles_with_clock() const override { return false; }
  // A live destination goes on with its table's successor. What it had not yet sent is lost.
  void renew(Renewal& renewal) override;

 private:
  void match_senders();
  void add_senders(const TableRef& table);

  Store& store_;
  TableNews::Inbox& inbox_;
  const Delivery* delivery_;
  const DoorbellRef doorbell_;
  // By the ids of the table and the destination.
  std::map<std::pair<TableId, std::uint64_t>, KinesisSender> senders_;
};

}  // namespace sandglass::streams
