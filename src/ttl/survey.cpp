#include "ttl/survey.h"

#include <algorithm>

#include "storage/keys.h"

namespace sandglass::ttl {
namespace {

constexpr std::size_t kItemsPerStep = 5000;
// A smaller table is read again in no time, and would only push a large one out.
constexpr std::size_t kLeastCachedItems = 2000;
constexpr std::size_t kCachedSurveys = 4;

Time write_time(const TableDefinition& table, const StoredItem& stored) {
  return unless_seeded(stored.written_at, table.seed_time());
}

}  // namespace

Diagnosis diagnose_stored(const TableDefinition& table, const StoredItem& stored, Time now) {
  const Time judged_at = std::max(write_time(table, stored), table.ttl.changed_at.value_or(Time{}));
  return diagnose(stored.item, table.ttl.attribute, judged_at, now);
}

State Survey::Entry::state_at(Time now) const {
  return flaw ? State::Never : Diagnosis{deadline}.state_at(now);
}

void Survey::examine(const View& view, const Entry& entry, Time now,
                     FunctionRef<void(const Item&, const Diagnosis&)> visit) const {
  if (const std::optional<StoredItem> stored = view.get_at(table->id, entry.place())) {
    visit(stored->item, diagnose_stored(*table, *stored, now));
  }
}

SurveyRef SurveyCache::find(const Table& table) const {
  const Lock lock{mutex_};
  for (const SurveyRef& survey : surveys_) {
    if (survey->table->id == table.id() && survey->revision == table.revision()) return survey;
  }
  return nullptr;
}

void SurveyCache::keep(const SurveyRef& survey) {
  const Lock lock{mutex_};
  std::erase_if(surveys_,
                [&](const SurveyRef& old) { return old->table->id == survey->table->id; });
  if (survey->entries.size() < kLeastCachedItems) return;
  if (surveys_.size() == kCachedSurveys) surveys_.pop_front();
  surveys_.push_back(survey);
}

// The revision is read first, so a write that the survey misses also outdates it.
Surveyor::Surveyor(const Store& store, TableRef table, SurveyCache& cache)
    : table_{std::move(table)},
      cache_{cache},
      survey_{.revision = table_->revision()},
      view_{store.view()} {
  survey_.table = table_->definition();
}

SurveyRef Surveyor::step() {
  if (SurveyRef cached = cache_.find(*table_)) return cached;
  std::size_t left = kItemsPerStep;
  bool more = false;
  const std::string first = next_place_;
  view_.read_from(table_->id(), first, [&](std::string_view place, StoredItem&& stored) {
    more = left-- == 0;
    if (more) {
      next_place_ = place;
    } else {
      add(place, stored);
    }
    return !more;
  });
  if (more) return nullptr;

  std::ranges::sort(survey_.entries, {}, &Survey::Entry::order);
  auto done = std::make_shared<const Survey>(std::move(survey_));
  cache_.keep(done);
  return done;
}

void Surveyor::add(std::string_view place, const StoredItem& stored) {
  const Value* value = stored.item.find(survey_.table->ttl.attribute);
  const Diagnosis diagnosis =
      diagnose_stored(*survey_.table, stored, write_time(*survey_.table, stored));
  Survey::Entry& entry = survey_.entries.emplace_back();
  entry.deadline = diagnosis.deadline;
  if (diagnosis.finding) entry.flaw = diagnosis.finding->flaw;
  survey_.attribute_present |= value != nullptr;

  if (value != nullptr && value->type() == ValueType::Number) {
    entry.order = "a";
    keys::append_ordered(entry.order, *value);
  } else {
    entry.order = entry.flaw ? std::string{'b', static_cast<char>(*entry.flaw)} : "c";
  }
  entry.place_offset = static_cast<std::uint8_t>(entry.order.size());
  entry.order += place;
}

}  // namespace sandglass::ttl
