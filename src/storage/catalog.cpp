#include "storage/catalog.h"

namespace sandglass {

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
  return found == by_id_.end() ? nullptr : found->second.table;
}

std::vector<TableRef> Catalog::listed() const {
  step_aside_if_long();
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  for (const auto& [region, by_name] : regions_) {
    for (const auto& [name, table] : by_name) tables.push_back(table);
  }
  return tables;
}

std::vector<TableRef> Catalog::listed(std::string_view region, std::string_view after,
                                      std::size_t limit) const {
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  if (const auto found = regions_.find(region); found != regions_.end()) {
    const TablesByName& by_name = found->second;
    for (auto entry = by_name.upper_bound(after); entry != by_name.end() && tables.size() < limit;
         ++entry) {
      tables.push_back(entry->second);
    }
  }
  return tables;
}

std::vector<TableRef> Catalog::all() const {
  const SharedLock lock{mutex_};
  std::vector<TableRef> tables;
  tables.reserve(by_id_.size());
  for (const auto& [id, filed] : by_id_) tables.push_back(filed.table);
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

void Catalog::visit_streams(std::string_view region, std::string_view table_name,
                            std::optional<StreamName> after, StreamVisitor visit) const {
  // A label is a time, and sorts below this.
  constexpr StreamName kBeyondAll{.label = "~"};
  const SharedLock lock{mutex_};
  for (auto entry = streams_.upper_bound({region, table_name, after.value_or(kBeyondAll)});
       entry != streams_.end() && entry->first.region == region && entry->first.list == table_name;
       ++entry) {
    const Filed& filed = by_id_.at(entry->first.id);
    if (!visit(filed.table, filed.definition, *entry->second)) return;
  }
}

std::vector<Catalog::StreamEntry> Catalog::stream_entries(const Filed& filed) {
  if (!filed.definition || filed.definition->role == TableRole::Hidden) return {};
  const TableDefinition& table = *filed.definition;
  std::vector<StreamEntry> entries;
  for (const StreamDefinition& stream : table.streams) {
    for (const std::string_view list : {std::string_view{}, std::string_view{table.name}}) {
      const StreamKey key{table.region, list, {stream.label, table.name}, filed.table->id()};
      entries.emplace_back(key, &stream);
    }
  }
  return entries;
}

void Catalog::apply(std::span<const Update> updates) {
  const Lock lock{mutex_};
  for (const auto& [table, gone] : updates) {
    const DefinitionRef definition = table->definition();
    Filed& filed = by_id_[table->id()];
    for (const StreamEntry& entry : stream_entries(filed)) streams_.erase(entry.first);
    if (gone) {
      by_id_.erase(table->id());
      namesakes_.erase({definition->name, table->id()});
    } else {
      filed = {table, definition};
      for (const StreamEntry& entry : stream_entries(filed)) streams_.insert(entry);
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
