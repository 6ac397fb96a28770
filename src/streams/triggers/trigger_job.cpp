#include "streams/triggers/trigger_job.h"

#include <algorithm>
#include <stdexcept>

#include "base/log.h"
#include "base/text.h"
#include "streams/triggers/checkpoint.h"

namespace sandglass::streams {
namespace {

TriggerOptions placed(TriggerOptions options, std::string_view region,
                      std::string_view stored_region) {
  options.region = region;
  options.stored_region = stored_region;
  return options;
}

// Each region stands for a deployment of the stack, but the replicas of a global table are all
// parts of one, and its function would otherwise see each change once in each of them.
TriggerOptions placed_for_visit(const Store& store, const TriggerOptions& declared,
                                std::string_view region, std::string_view stored_region) {
  const auto replicates_in = [&](std::string_view where) {
    const TableRef table = store.catalog().find(where, declared.table);
    return table && table->definition()->replicates();
  };
  return replicates_in(stored_region) && replicates_in(declared.region)
             ? placed(declared, declared.region, declared.region)
             : placed(declared, region, stored_region);
}

}  // namespace

void TriggerJob::resume(const Delivery& delivery) {
  delivery_ = &delivery;
  std::vector<Trigger> stored;
  store_.read_records(Trigger::kRecordKind, [&](std::string_view, std::string_view text) {
    stored.push_back(decode_trigger(text));
  });
  replace_runners(make_runners(std::move(stored)));
  remove([&](std::uint64_t id, const TriggerOptions& options) {
    const bool is_withdrawn = delivery.declared && !options.function.empty() &&
                              delivery.declaration_of(options) == nullptr;
    if (is_withdrawn) {
      log::warn(concat(Trigger{id, options}.description(),
                       " is removed, as the seed no longer has the event ", options.event,
                       " of function ", options.function));
    }
    return is_withdrawn;
  });
  if (!empty()) doorbell_->ring();
}

std::optional<Time> TriggerJob::next_due() {
  const TableNews::Inbox news = store_.news().take(inbox_);
  const auto all = runners();
  if (all->empty()) return std::nullopt;
  std::set<std::string> names;
  for (const auto& [id, table] : news.tables) names.insert(table->definition()->name);
  for (const auto& runner : *all) {
    if (news.all || names.contains(runner->options().table)) runner->note_news();
  }
  std::optional<Time> due;
  for (const auto& runner : *all) due = earliest(due, runner->next_due());
  return due;
}

void TriggerJob::step() {
  const auto all = runners();
  for (std::size_t tried = 0; tried < all->size(); ++tried) {
    TriggerRunner& runner = *(*all)[next_runner_++ % all->size()];
    const std::optional<Time> due = runner.next_due();
    if (due && *due <= store_.clock().now()) return runner.step();
  }
}

void TriggerJob::renew(Renewal& renewal) {
  renewal.txn.after_commit([this, renewed = make_runners(renew_triggers(renewal))] {
    replace_runners(renewed);
    const Lock lock{mutex_};
    deployed_regions_.clear();
  });
}

void TriggerJob::follow_return(Txn& txn, const ClockReturn& back) {
  store_.read_records(Trigger::kRecordKind, [&](std::string_view name, std::string_view text) {
    Trigger trigger = decode_trigger(text);
    trigger.follow_return(back);
    txn.put_record(Trigger::kRecordKind, name, encode_trigger(trigger));
  });
  txn.after_commit([this, back] {
    const auto all = runners();
    for (const auto& runner : *all) runner->follow_return(back);
  });
}

TriggerStatus TriggerJob::add(TriggerOptions options, const Delivery& delivery) {
  require_valid(options);
  const Lock changing{change_mutex_};
  if (runners()->size() >= kMaxTriggers) {
    throw std::invalid_argument{concat("a sandbox can have at most ", kMaxTriggers, " triggers")};
  }
  auto position =
      Feed{store_, options.stored_region, options.table}.start(options.starting_position);
  if (!position) throw std::invalid_argument{concat(options.table, " has no stream")};
  return start(std::move(options), std::move(*position), delivery);
}

void TriggerJob::deploy(const Delivery& delivery, std::string_view region,
                        std::string_view stored_region) {
  if (!delivery.declared || is_deployed_in(stored_region)) return;
  const Lock changing{change_mutex_};
  for (const TriggerOptions& declared : *delivery.declared) {
    TriggerOptions options = placed_for_visit(store_, declared, region, stored_region);
    const auto is_same = [&](const auto& runner) {
      return delivery.declaration_of(runner->options()) == &declared &&
             runner->options().stored_region == options.stored_region;
    };
    if (std::ranges::any_of(*runners(), is_same)) continue;
    if (auto position =
            Feed{store_, options.stored_region, options.table}.start(options.starting_position)) {
      start(std::move(options), std::move(*position), delivery);
    }
  }
  const Lock lock{mutex_};
  deployed_regions_.emplace(stored_region);
}

std::size_t TriggerJob::remove(Choice is_unwanted) {
  const Lock changing{change_mutex_};
  const auto all = runners();
  Runners kept = *all;
  for (const auto& runner : *all) {
    if (!is_unwanted(runner->id(), runner->options())) continue;
    erase_trigger(store_, runner->status().trigger);
    std::erase(kept, runner);
    replace_runners(kept);
  }
  return all->size() - kept.size();
}

std::vector<TriggerStatus> TriggerJob::list() const {
  return list([](std::uint64_t, const TriggerOptions&) { return true; });
}

std::vector<TriggerStatus> TriggerJob::list(Choice is_chosen) const {
  const auto all = runners();
  std::vector<TriggerStatus> statuses;
  for (const auto& runner : *all) {
    if (is_chosen(runner->id(), runner->options())) statuses.push_back(runner->status());
  }
  return statuses;
}

void TriggerJob::retry_now() const {
  const auto all = runners();
  for (const auto& runner : *all) runner->retry_now();
}

void TriggerJob::close_windows(Choice is_chosen) const {
  const auto all = runners();
  for (const auto& runner : *all) {
    if (is_chosen(runner->id(), runner->options())) runner->close_windows();
  }
}

std::shared_ptr<const TriggerJob::Runners> TriggerJob::runners() const {
  const Lock lock{mutex_};
  return runners_;
}

bool TriggerJob::is_deployed_in(std::string_view stored_region) const {
  const Lock lock{mutex_};
  return deployed_regions_.contains(stored_region);
}

TriggerStatus TriggerJob::start(TriggerOptions options, FeedPosition position,
                                const Delivery& delivery) {
  const Trigger trigger{last_id_ + 1, std::move(options), std::move(position)};
  const auto runner = std::make_shared<TriggerRunner>(store_, delivery, doorbell_, trigger);
  save_trigger(store_, trigger, {});
  last_id_ = trigger.id;
  delivery_ = &delivery;
  TriggerStatus status = runner->status();
  Runners more = *runners();
  more.push_back(runner);
  replace_runners(std::move(more));
  doorbell_->ring();
  return status;
}

TriggerJob::Runners TriggerJob::make_runners(std::vector<Trigger> triggers) {
  Runners made;
  if (delivery_ == nullptr) return made;
  for (Trigger& trigger : triggers) {
    last_id_ = std::max(last_id_, trigger.id);
    if (const TriggerOptions* declared = delivery_->declaration_of(trigger.options)) {
      trigger.options = placed(*declared, trigger.options.region, trigger.options.stored_region);
    }
    made.push_back(std::make_shared<TriggerRunner>(store_, *delivery_, doorbell_, trigger));
  }
  return made;
}

void TriggerJob::replace_runners(Runners runners) {
  auto replacement = std::make_shared<const Runners>(std::move(runners));
  const Lock lock{mutex_};
  runners_.swap(replacement);
}

}  // namespace sandglass::streams
