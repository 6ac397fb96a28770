#include "storage/txn.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/ensure.h"
#include "storage/catalog_conflict.h"
#include "storage/draft/staging.h"
#include "storage/keys.h"
#include "storage/store.h"

namespace sandglass {

Txn::Txn(Store& store, std::span<const TableRef> tables, Cause cause, bool may_list)
    : store_{store}, may_list_{may_list}, tables_{tables.begin(), tables.end()} {
  std::ranges::sort(tables_, {}, &Table::id);
  tables_.erase(std::unique(tables_.begin(), tables_.end()), tables_.end());
  for (const TableRef& table : tables_) locks_.emplace_back(table->commit_mutex_);

  terms_ = {store.clock().now(), cause, store.settings().ttl_delay, &store.database().stamps()};
  for (const TableRef& table : tables_) add_draft(table, false);
}

TableDraft& Txn::add_draft(const TableRef& table, bool is_new) {
  step_aside_if_long();
  return *drafts_.emplace_back(std::make_unique<TableDraft>(
      std::make_unique<DraftState>(store_.engine(), table, terms_, is_new)));
}

TableDraft* Txn::find_draft(const Table& table) const {
  const auto found = std::ranges::lower_bound(tables_, table.id(), {}, &Table::id);
  if (found == tables_.end() || found->get() != &table) return nullptr;
  return drafts_[found - tables_.begin()].get();
}

TableDraft& Txn::operator[](const TableRef& table) {
  TableDraft* draft = find_draft(*table);
  ensure(draft != nullptr, "the commit locked the table");
  return *draft;
}

TableDraft& Txn::create(TableDefinition definition) {
  ensure(may_list_, "tables are created in change_catalog");
  definition.id = store_.database().next_table_id();
  definition.sandbox = store_.sandbox();
  definition.uuid = random_uuid();
  definition.created_at = now();
  for (IndexDefinition& index : definition.indexes) index.id = definition.next_index_id++;

  const TableRef& table =
      tables_.emplace_back(std::make_shared<Table>(std::move(definition), TableProgress{}));
  locks_.emplace_back(table->commit_mutex_);
  return add_draft(table, true);
}

void Txn::put_record(std::string_view kind, std::string_view name, std::string_view value) {
  writes_.put(keys::records(store_.sandbox(), kind).append(name), value);
  changed_records_ = true;
}

void Txn::erase_record(std::string_view kind, std::string_view name) {
  writes_.erase(keys::records(store_.sandbox(), kind).append(name));
  changed_records_ = true;
}

void Txn::put_receipt(TableId table, std::string_view name, std::string_view value) {
  writes_.put(keys::receipts(table).append(name), value);
}

void Txn::erase_receipt(TableId table, std::string_view name) {
  writes_.erase(keys::receipts(table).append(name));
}

void Txn::follow_clock() {
  terms_.now = store_.clock().now();
  for (const auto& draft : drafts_) draft->state_->terms.now = terms_.now;
  store_.stage_clock(writes_);
}

void Txn::after_commit(std::function<void()> action) { actions_.push_back(std::move(action)); }

void Txn::require_free_names() const {
  for (const auto& draft : drafts_) {
    if (!draft->state_->becomes_listed()) continue;
    ensure(may_list_, "tables become listed in change_catalog");
    const TableDefinition& wanted = draft->definition();
    const TableRef holder = store_.catalog().find(wanted.region, wanted.name);
    if (!holder) continue;
    const TableDraft* held = find_draft(*holder);
    if (held == nullptr || held->definition().role == TableRole::Listed) {
      throw CatalogConflict{CatalogConflict::Kind::NameTaken, wanted.name};
    }
  }
}

void Txn::stage_drafts() {
  // Shares go first, since the commit may also drop their sources.
  for (const auto& draft : drafts_) {
    for (const auto& [source, target] : draft->state_->shares) writes_.share(source, target);
  }
  bool creates = false;
  for (const auto& draft : drafts_) {
    if (draft->state_->changes_anything()) stage(*draft->state_, writes_);
    creates |= draft->state_->is_new;
  }
  if (creates) store_.stage_clock(writes_);
}

void Txn::finish() {
  require_free_names();
  stage_drafts();
  std::unique_lock hiding_records{store_.records_mutex_, std::defer_lock};
  if (changed_records_) hiding_records.lock();
  if (!writes_.empty()) store_.write(writes_, now());

  bool wake_jobs = changed_records_;
  std::optional<Time> expiry;
  std::vector<Catalog::Update> updates;
  std::vector<TableRef> news;
  for (const auto& draft : drafts_) {
    const bool gone = draft->state_->vanishes();
    const DraftState::Effects effects = draft->state_->publish();
    if (effects.catalog_changed) updates.push_back({draft->table(), gone});
    if (effects.is_news) news.push_back(draft->table());
    wake_jobs |= effects.wake_jobs;
    expiry = earliest(expiry, effects.earlier_expiry);
  }
  if (!updates.empty()) store_.catalog_.apply(updates);
  for (const TableRef& table : news) store_.news_.post(table);
  for (const auto& action : actions_) action();
  if (hiding_records) hiding_records.unlock();
  if (expiry) store_.waker_.wake_sweeper(*expiry);
  if (wake_jobs) store_.waker_.wake_jobs();
}

}  // namespace sandglass
