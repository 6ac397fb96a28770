#include "storage/catalog.h"

namespace sandglass {
namespace {

void append_tables(const auto& map, std::vector<TableRef>& tables) {
  for (const auto& [key, table] : map) tables.push_back(table);
}

}  // namespace

TableRef Catalog::find(std::string_view region, std::string_view name) const {
  const SharedLock lock{mutex_};
  const auto tables = regions_.find(region);
  if (tables == regions_.end()) return nullptr;
  const auto found = tables->second.find(name);
  return found == tables->second.end() ? nullptr : found->second;
}

TableRef Catalog::find(TableId id) const {
  const SharedLock lock{mutex_};
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

std::vector<TableRef> Catalog::listed() const {
  step_aside_if_long();
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  for (const auto& [region, by_name] : regions_) append_tables(by_name, tables);
  return tables;
}

std::vector<TableRef> Catalog::listed(std::string_view region) const {
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  if (const auto found = regions_.find(region); found != regions_.end()) {
    append_tables(found->second, tables);
  }
  return tables;
}

std::vector<TableRef> Catalog::all() const {
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  append_tables(by_id_, tables);
  return tables;
}

std::vector<TableRef> Catalog::all(std::string_view region, std::string_view name) const {
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  for (auto entry = namesakes_.lower_bound({std::string{name}, 0});
       entry != namesakes_.end() && entry->first.first == name; ++entry) {
    if (entry->second->definition()->region == region) tables.push_back(entry->second);
  }
  return tables;
}

bool Catalog::empty() const {
  const SharedLock lock{mutex_};
  return by_id_.empty();
}

void Catalog::apply(std::span<const Update> updates) {
  const Lock lock{mutex_};
  for (const auto& [table, gone] : updates) {
    const DefinitionRef definition = table->definition();
    if (gone) {
      by_id_.erase(table->id());
      namesakes_.erase({definition->name, table->id()});
    } else {
      by_id_[table->id()] = table;
      namesakes_[{definition->name, table->id()}] = table;
    }
    TablesByName& by_name = regions_[definition->region];
    const auto holder = by_name.find(definition->name);
    if (definition->role == TableRole::Listed) {
      by_name[definition->name] = table;
    } else if (holder != by_name.end() && holder->second == table) {
      by_name.erase(holder);
    }
    if (by_name.empty()) regions_.erase(definition->region);
  }
}

}  // namespace sandglass
