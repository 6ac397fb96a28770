#include "core/bind/bind_transaction.h"

#include "core/bind/bind_statement.h"
#include "core/bind/key_paths.h"
#include "core/bind/key_set.h"
#include "core/bind/targets.h"
#include "core/bind/write_fit.h"
#include "core/statements.h"
#include "core/transaction_limits.h"
#include "model/item_rules.h"
#include "model/item_size.h"

namespace sandglass::core {
namespace {

std::size_t request_size(const Command& command) {
  std::size_t size = 0;
  for (const Entry& entry : command.entries) {
    const auto* write = std::get_if<Write>(&entry.action);
    if (write == nullptr) continue;
    size += size_of(write->item);
    for (const auto& change : write->update) size += size_of_constants(change.operand);
  }
  return size;
}

// An empty key value fails the request, where a key of the wrong type only cancels its action.
void require_no_empty_key(const TableDefinition& table, const Write& write) {
  for (const KeyAttribute& key : table.key_attributes()) {
    const auto is_empty = [&](const Value& value) {
      return value.type() == key.type && is_empty_key_value(value);
    };
    const Value* given = write.item.find(key.name);
    if (given != nullptr && is_empty(*given)) require_fits(table, write);
    for (const expr::UpdateAction& change : write.update) {
      if (change.path != expr::Path{{key.name}} || !is_empty(change.operand.constant)) continue;
      require_assignable(table, Item{{{key.name, change.operand.constant}}});
    }
  }
}

void require_no_empty_key(const TableDefinition& table, const Get& get) {
  for (const KeyAttribute& attribute : table.keys.attributes()) {
    const Value* value = get.key.find(attribute.name);
    if (value != nullptr && value->type() == attribute.type) {
      require_not_empty_key(attribute, *value);
    }
  }
}

void fit_entry(Entry& entry, KeySet& named) {
  const TableDefinition& table = *entry.target.definition;
  const auto* write = std::get_if<Write>(&entry.action);
  const auto* get = std::get_if<Get>(&entry.action);
  write != nullptr ? require_no_empty_key(table, *write) : require_no_empty_key(table, *get);
  if (get != nullptr && get->projection) require_scalar_keys(table, *get->projection);

  const Item& key = write != nullptr ? write->item : get->key;
  if (table.keys.covers(key) && !named.add(table, key)) {
    throw validation_error("Transaction request cannot include multiple operations on one item");
  }
  try {
    write != nullptr ? require_fits(table, *write) : require_key(table.keys, key);
  } catch (const ApiError& error) {
    entry.error = error;
  }
}

}  // namespace

std::optional<Failure> bind_transaction(const Scope& scope, Command& command) {
  if (command.operation.traffic == Traffic::Statements) {
    std::size_t position = 0;
    for (Entry& entry : command.entries) {
      std::optional<Failure> failure;
      for_statement(position++, [&] {
        failure = find_table(scope, entry.target);
        if (!failure) bind_statement(scope, command.operation, entry);
      });
      if (failure) return failure;
    }
    require_transaction_size(request_size(command));
  } else {
    require_transaction_size(request_size(command));
    if (auto failure = find_tables(scope, command.entries)) return failure;
  }
  for (const Entry& entry : command.entries) {
    if (entry.target.definition->strongly_consistent()) {
      throw refused_when_strong("Transactions are not supported");
    }
  }
  KeySet named;
  for (Entry& entry : command.entries) fit_entry(entry, named);
  return std::nullopt;
}

}  // namespace sandglass::core
