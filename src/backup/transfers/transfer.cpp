#include "backup/transfers/transfer.h"

#include "backup/record_codec.h"
#include "backup/resource_id.h"
#include "base/text.h"

namespace sandglass::backup {
namespace {

// Those that have ended are kept apart, so that the job need not read them.
constexpr std::string_view kRunning = "transfer";
constexpr std::string_view kEnded = "ended-transfer";
// Apart from the transfer, which only the job rewrites.
constexpr std::string_view kCancellation = "cancelled-transfer";
constexpr Duration kRemembered = std::chrono::days{90};

bool is_forgotten(const Store& store, const Transfer& transfer) {
  return transfer.ended_at && transfer.started_at + kRemembered < store.clock().now();
}

}  // namespace

// Here and below, a transfer that ends between the two reads is found by the second.
std::optional<Transfer> find_transfer(const Store& store, std::string_view id) {
  std::optional<std::string> stored = store.record(kRunning, id);
  if (!stored) stored = store.record(kEnded, id);
  if (!stored) return std::nullopt;
  Transfer transfer = decode_transfer(*stored);
  return is_forgotten(store, transfer) ? std::nullopt : std::optional{std::move(transfer)};
}

std::vector<Transfer> list_transfers(const Store& store, TransferKind kind, std::string_view region,
                                     std::string_view token) {
  const std::string encoded_token = token.empty() ? "" : encode_token(token);
  std::map<std::string, Transfer> by_id;
  for (const std::string_view record_kind : {kRunning, kEnded}) {
    store.read_records(record_kind, [&](std::string_view id, std::string_view stored) {
      // Searching a record is far quicker than decoding it.
      if (stored.find(encoded_token) == std::string_view::npos) return;
      Transfer each = decode_transfer(stored);
      if (is_forgotten(store, each) || (!token.empty() && each.token != token)) return;
      if (each.kind == kind && each.region == region) by_id[std::string{id}] = std::move(each);
    });
  }
  std::vector<Transfer> transfers;
  transfers.reserve(by_id.size());
  for (auto& [id, each] : by_id) transfers.push_back(std::move(each));
  return transfers;
}

std::vector<Transfer> running_transfers(const Store& store) {
  std::vector<Transfer> transfers;
  store.read_records(kRunning, [&](std::string_view, std::string_view stored) {
    transfers.push_back(decode_transfer(stored));
  });
  return transfers;
}

Transfer new_transfer(const Store& store, Txn& txn, TransferKind kind, const TableDraft& table) {
  // Ids keep their order on a frozen clock too.
  Time id_time = table.now();
  for (const std::string_view record_kind : {kRunning, kEnded}) {
    store.read_records(record_kind, [&](std::string_view id, std::string_view stored) {
      const Time named_at = time_in_id(id).value();
      id_time = std::max<Time>(id_time, named_at + std::chrono::milliseconds{1});
      if (named_at + kRemembered >= table.now()) return;
      if (is_forgotten(store, decode_transfer(stored))) txn.erase_record(kEnded, id);
    });
  }
  const TableDefinition& definition = table.definition();
  return {.kind = kind,
          .id = new_resource_id(id_time),
          .region = definition.region,
          .table = definition.id,
          .table_name = definition.name,
          .table_uuid = definition.uuid,
          .started_at = table.now(),
          .due = txn.now() + store.settings().transition_delay};
}

void save_transfer(Txn& txn, const Transfer& transfer) {
  txn.put_record(kRunning, transfer.id, encode_transfer(transfer));
}

void end_transfer(Txn& txn, Transfer& transfer, Ending ending) {
  transfer.ended_at = txn.now();
  transfer.ending = std::move(ending);
  txn.erase_record(kRunning, transfer.id);
  txn.erase_record(kCancellation, transfer.id);
  txn.put_record(kEnded, transfer.id, encode_transfer(transfer));
}

void cancel_transfer(Txn& txn, const Transfer& transfer) {
  txn.put_record(kCancellation, transfer.id, "");
}

void return_transfers(const Store& store, Txn& txn, const ClockReturn& back) {
  for (const std::string_view record_kind : {kRunning, kEnded}) {
    store.read_records(record_kind, [&](std::string_view id, std::string_view stored) {
      Transfer transfer = decode_transfer(stored);
      back.happened(transfer.started_at);
      back.happened(transfer.ended_at);
      back.due(transfer.due);
      if (transfer.export_plan) {
        ExportFacts& facts = transfer.export_plan->facts;
        back.happened(facts.started_at);
        back.happened(facts.time);
        back.happened(facts.from);
      }
      txn.put_record(record_kind, id, encode_transfer(transfer));
    });
  }
}

bool is_being_cancelled(const Store& store, const Transfer& transfer) {
  return store.record(kCancellation, transfer.id).has_value();
}

void check_transfers(const Store& store) {
  store.read_records(kEnded,
                     [](std::string_view, std::string_view text) { decode_transfer(text); });
  for (const Transfer& transfer : running_transfers(store)) {
    // A bulk load's table may be deleted under it, which fails the load.
    if (transfer.kind == TransferKind::BulkLoad) continue;
    if (!store.catalog().find(transfer.table) ||
        (transfer.export_plan && !store.catalog().find(transfer.export_plan->scratch))) {
      throw StorageError{concat(transfer.arn, " has lost its table")};
    }
  }
}

}  // namespace sandglass::backup
