#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backup/files/export_writer.h"
#include "backup/files/item_reader.h"
#include "model/clock_return.h"
#include "storage/store.h"

// A transfer is an export, an import or a bulk load: stored work between a table and a bucket. It
// is stored by backup/record_codec.cpp; enumerators are stored by number, so only append to them.
namespace sandglass::backup {

enum class TransferKind : std::uint8_t { Export, Import, BulkLoad };
enum class Outcome : std::uint8_t { Completed, CompletedWithErrors, Failed, Cancelled };

struct Ending {
  Outcome outcome = Outcome::Completed;
  std::string code;
  std::string message;
};

struct Location {
  std::string bucket;
  std::string prefix;
};

struct ExportPlan {
  ExportFacts facts;
  // A FilterSpecification, or empty.
  std::string filter;
  // A full export lacks the changes from `first_change` on. An incremental one has those below
  // `end_change`.
  std::uint64_t first_change = 0;
  std::uint64_t end_change = 0;
  // A hidden table, for the changes that net_change.h folds.
  TableId scratch = 0;
};

struct InputPlan {
  Location location;
  InputFormat format;
  // The object that is being read, and how many of its records are done.
  std::string key;
  std::uint64_t records = 0;
};

using BytesByIndex = std::map<std::string, std::uint64_t>;

struct BulkPlan {
  Location output;
  bool reports_errors = false;
  bool reports_conditions = false;
  // Zero for no limit.
  std::uint64_t units_per_second = 0;
  // What it has been billed for so far.
  std::uint64_t table_bytes = 0;
  BytesByIndex local_bytes;
  BytesByIndex global_bytes;
  BytesByIndex vector_bytes;
};

struct TransferCounts {
  // Records written to an export, or read from input.
  std::uint64_t items = 0;
  std::uint64_t failed = 0;
  // Of items for an export, of text for an import, and of objects for a bulk load.
  std::uint64_t bytes = 0;
  // Of the input's objects, once they are listed.
  std::optional<std::uint64_t> total_bytes;
};

struct Transfer {
  TransferKind kind = TransferKind::Export;
  std::string id;
  std::string arn;
  std::string region;
  // As the client sent it, for descriptions and retries.
  std::string request;
  std::string token;

  TableId table = 0;
  std::string table_name;
  std::string table_uuid;

  Time started_at;
  // Of its next step.
  Time due;
  std::optional<Time> ended_at;
  // Has meaning once it has ended.
  Ending ending;
  TransferCounts counts;
  // The first cause that made an object unreadable.
  std::string first_fault;

  std::optional<ExportPlan> export_plan;
  std::optional<InputPlan> input;
  std::optional<BulkPlan> bulk;
};

// These two leave out what started more than 90 days ago. The list is oldest first.
std::optional<Transfer> find_transfer(const Store& store, std::string_view id);
// A `token` picks those that were started with it.
std::vector<Transfer> list_transfers(const Store& store, TransferKind kind, std::string_view region,
                                     std::string_view token = {});
std::vector<Transfer> running_transfers(const Store& store);

// A transfer with its id and its times, for the caller to complete and save. It also forgets
// transfers that are too old. Only in Store::change_catalog.
Transfer new_transfer(const Store& store, Txn& txn, TransferKind kind, const TableDraft& table);
// For one that is running.
void save_transfer(Txn& txn, const Transfer& transfer);
// These two only in Store::change_catalog.
void end_transfer(Txn& txn, Transfer& transfer, Ending ending);
void cancel_transfer(Txn& txn, const Transfer& transfer);

// Mends their times in the commit that sets the clock back. Their ids stay.
void return_transfers(const Store& store, Txn& txn, const ClockReturn& back);

bool is_being_cancelled(const Store& store, const Transfer& transfer);

// Throws StorageError if a transfer is damaged, or a running one has lost its table.
void check_transfers(const Store& store);

}  // namespace sandglass::backup
