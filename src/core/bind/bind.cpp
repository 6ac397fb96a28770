#include "core/bind/bind.h"

#include <algorithm>

#include "core/bind/bind_page.h"
#include "core/bind/bind_statement.h"
#include "core/bind/bind_transaction.h"
#include "core/bind/key_paths.h"
#include "core/bind/key_set.h"
#include "core/bind/targets.h"
#include "core/bind/write_fit.h"
#include "model/item_rules.h"

namespace sandglass::core {
namespace {

// Makes the checks of a Get or a Write against its table, and gives its key.
const Item& fit_item(const Entry& entry) {
  const TableDefinition& table = *entry.target.definition;
  if (const auto* write = std::get_if<Write>(&entry.action)) {
    require_fits(table, *write);
    return write->item;
  }
  const Get& get = std::get<Get>(entry.action);
  require_key(table.keys, get.key);
  if (get.projection) require_scalar_keys(table, *get.projection);
  return get.key;
}

std::optional<Failure> bind_single(const Scope& scope, const Operation& operation, Entry& entry) {
  if (auto failure = find_table(scope, entry.target)) return failure;
  if (entry.statement) bind_statement(scope, operation, entry);
  if (auto* page = std::get_if<Page>(&entry.action)) {
    if (!entry.statement) bind_page(scope, entry.target, *page);
  } else if (auto* search = std::get_if<Search>(&entry.action)) {
    bind_search(scope, entry.target, *search);
  } else {
    fit_item(entry);
  }
  return std::nullopt;
}

// Unlike PutItem, a batch has one error for a key attribute that is missing or of the wrong type.
void require_key_attributes(const KeySchema& keys, const Item& item) {
  for (const KeyAttribute& attribute : keys.attributes()) {
    const Value* value = item.find(attribute.name);
    if (value == nullptr || value->type() != attribute.type) throw key_does_not_match_schema();
  }
}

// Without a table's schema, keys can only be compared whole, which is slower than a KeySet.
void require_distinct_gets(const std::vector<Entry>& entries) {
  for (auto later = entries.begin(); later != entries.end(); ++later) {
    const auto* get = std::get_if<Get>(&later->action);
    const auto is_same = [&](const Entry& earlier) {
      return earlier.target.reference == later->target.reference &&
             std::get<Get>(earlier.action).key == get->key;
    };
    if (get != nullptr && std::any_of(entries.begin(), later, is_same))
      throw KeySet::repeated_key();
  }
}

std::optional<Failure> bind_batch(const Scope& scope, Command& command) {
  if (auto failure = find_tables(scope, command.entries)) {
    if (!failure->missing_table.empty()) require_distinct_gets(command.entries);
    return failure;
  }
  KeySet named;
  for (const Entry& entry : command.entries) {
    const TableDefinition& table = *entry.target.definition;
    if (const auto* write = std::get_if<Write>(&entry.action)) {
      require_key_attributes(table.keys, write->item);
    }
    named.add_distinct(table, fit_item(entry));
  }
  return std::nullopt;
}

void bind_batch_of_statements(const Scope& scope, Command& command) {
  KeySet named;
  for (Entry& entry : command.entries) {
    if (entry.error) continue;
    const Item* key = nullptr;
    try {
      if (const auto failure = find_table(scope, entry.target)) {
        entry.error = failure->error;
        continue;
      }
      bind_statement(scope, command.operation, entry);
      key = &fit_item(entry);
    } catch (const ApiError& error) {
      entry.error = error;
      continue;
    }
    named.add_distinct(*entry.target.definition, *key);
  }
}

}  // namespace

std::optional<Failure> bind(const Scope& scope, Command& command) {
  const Operation& operation = command.operation;
  try {
    switch (operation.form) {
      case Form::Control: break;
      case Form::Single: return bind_single(scope, operation, command.entries.front());
      case Form::Transaction: return bind_transaction(scope, command);
      case Form::Batch:
        if (operation.traffic != Traffic::Statements) return bind_batch(scope, command);
        bind_batch_of_statements(scope, command);
    }
  } catch (const ApiError& error) {
    return Failure{error};
  }
  return std::nullopt;
}

}  // namespace sandglass::core
