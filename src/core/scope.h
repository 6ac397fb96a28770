#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "model/arn.h"
#include "model/error.h"
#include "storage/catalog_conflict.h"
#include "storage/store.h"

namespace sandglass::core {

class RequestTokens;

// Whom a request is from. Both are printable ASCII, as the request gave them.
struct Caller {
  std::string_view access_key;
  std::string_view region;
};

// What a sandbox gives to the commands that run in it. The features above core/ have their say in
// reads and writes through this.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual Store& store() = 0;
  virtual RequestTokens& request_tokens() = 0;
  // Commits a client's writes as Store::commit does, with strongly consistent replicas and
  // `ttl-strict` taken into account. Throws DynamoDB's errors.
  virtual void commit_writes(std::span<const TableRef> tables, FunctionRef<void(Txn&)> work) = 0;
  // Throws DynamoDB's error if `table` cannot serve a strongly consistent read. Otherwise a view
  // that is taken afterwards is current.
  virtual void require_current(const TableDefinition& table) = 0;
};

// The control plane's error for a missing table.
ApiError table_not_found(std::string_view name);

// That error, with the name for a hint at where the table is.
class MissingTable : public ApiError {
 public:
  explicit MissingTable(std::string_view table) : ApiError{table_not_found(table)}, table_{table} {}

  const std::string& table() const { return table_; }

 private:
  std::string table_;
};

// What a client is told of a commit that met a deleted table or a taken name.
ApiError client_error(const CatalogConflict& conflict);

// What one caller sees: the tables of one region of one sandbox. Everything that it is given must
// outlive it. In its functions, a `reference` is a table's name or ARN.
class Scope {
 public:
  // If `only_region` is not empty, the tables of all regions are filed under it.
  Scope(Host& host, const ArnStyle& arns, Caller caller, std::string_view only_region)
      : host_{host},
        store_{host.store()},
        arns_{arns},
        caller_{caller},
        only_region_{only_region} {}

  Host& host() const { return host_; }
  Store& store() const { return store_; }
  Time now() const { return store_.clock().now(); }

  const Caller& caller() const { return caller_; }
  std::string_view region() const { return caller_.region; }
  // The region under which the caller's tables are filed. It differs under --shared-db.
  std::string_view stored_region() const { return filed_under(caller_.region); }

  const ArnStyle& arns() const { return arns_; }
  // The ARN of a table in the caller's region, or of something that belongs to one.
  std::string arn(std::string_view table, std::string_view kind = {},
                  std::string_view name = {}) const;
  // The same, of something that is filed under `filed_region`, which need not be the caller's.
  std::string arn_in(std::string_view filed_region, std::string_view table,
                     std::string_view kind = {}, std::string_view name = {}) const;
  // Says whether the ARN is of the caller's region. Throws if it is another account's.
  bool is_local(const Arn& arn) const;

  // Throws for an ARN that is not a local table's.
  std::string_view table_name_in(std::string_view reference) const;
  // Null if there is no such table.
  TableRef find_table(std::string_view reference) const;
  // For the control plane: gives a table in any status, or throws the error that names the table.
  TableRef require_table(std::string_view reference) const;

 private:
  std::string_view filed_under(std::string_view region) const {
    return only_region_.empty() ? region : only_region_;
  }

  Host& host_;
  Store& store_;
  const ArnStyle& arns_;
  Caller caller_;
  std::string_view only_region_;
};

}  // namespace sandglass::core
