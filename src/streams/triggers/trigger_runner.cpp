#include "streams/triggers/trigger_runner.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/log.h"
#include "base/text.h"
#include "streams/triggers/checkpoint.h"

namespace sandglass::streams {

TriggerRunner::TriggerRunner(Store& store, const Delivery& delivery, DoorbellRef doorbell,
                             Trigger trigger)
    : store_{store},
      delivery_{delivery},
      doorbell_{std::make_shared<Doorbell>(std::move(doorbell))},
      filter_{trigger.options.filters},
      trigger_{std::move(trigger)},
      rest_{delivery, doorbell_},
      saved_{trigger_} {}

std::optional<Time> TriggerRunner::next_due() {
  if (doorbell_->answer()) is_due_known_ = false;
  if (!is_due_known_) due_ = work_out_due();
  is_due_known_ = true;
  return due_;
}

std::optional<Time> TriggerRunner::work_out_due() {
  if (hurried_.exchange(false)) {
    rest_.end_pause();
    for (Lane& lane : lanes_) lane.retry_now();
  }
  if (rest_.is_waiting()) return std::nullopt;
  const Outlook outlook = look_ahead();
  if (!is_saved_ || outlook.position != trigger_.position) return Time{};
  // The lanes are to be opened, or closed.
  if (lanes_.empty() == outlook.scene.has_value()) return Time{};
  if (!outlook.scene) return std::nullopt;
  std::optional<Time> due;
  for (const Lane& lane : lanes_) due = earliest(due, lane.next_due(*outlook.scene));
  return due;
}

void TriggerRunner::step() {
  is_due_known_ = false;
  try {
    // Nothing is sent until this works, or a full disk would have batches sent again and again.
    save();
    if (const Outlook outlook = look_ahead(); outlook.scene) {
      step_a_lane(*outlook.scene);
    } else {
      lanes_.clear();
      move_to(outlook.position);
    }
    const Lock lock{mutex_};
    retrying_ = std::ranges::any_of(lanes_, &Lane::is_retrying);
  } catch (const std::exception& error) {
    note_failure({store_.clock().now(), error.what()});
    rest_.pause(std::chrono::seconds{1});
  }
}

void TriggerRunner::follow_return(const ClockReturn& back) {
  trigger_.follow_return(back);
  for (Lane& lane : lanes_) lane.follow_return(back);
  const Lock lock{mutex_};
  saved_.follow_return(back);
}

void TriggerRunner::retry_now() {
  const Lock lock{mutex_};
  if (!retrying_) return;
  hurried_ = true;
  doorbell_->ring();
}

void TriggerRunner::close_windows() {
  if (options().batching_window == Duration{} && options().tumbling_window == Duration{}) return;
  const Trigger trigger = saved();
  const std::vector<FeedPart> parts = trigger.feed(store_).ahead_of(trigger.position);
  if (parts.empty()) return;
  const FeedPosition end = parts.back().at(parts.back().unread.next);
  const Lock lock{mutex_};
  if (std::exchange(windows_closed_before_, end) != end) doorbell_->ring();
}

TriggerStatus TriggerRunner::status() const {
  TriggerStatus status = [&] {
    const Lock lock{mutex_};
    return TriggerStatus{saved_, retrying_ ? TriggerState::Retrying : TriggerState::Delivering};
  }();
  const std::vector<FeedPart> parts = status.trigger.feed(store_).ahead_of(status.trigger.position);
  for (const FeedPart& part : parts) status.backlog += part.unread.next - part.unread.first;
  if (status.backlog == 0) {
    status.state = parts.empty() ? TriggerState::NoStream : TriggerState::Idle;
  }
  return status;
}

TriggerRunner::Outlook TriggerRunner::look_ahead() const {
  Time now = store_.clock().now();
  if (const TableRef table = store_.catalog().find(trigger_.position.table)) {
    table->wake_on_next_change();
    // A window must not close while a commit that belongs in it is under way.
    if (trigger_.options.tumbling_window > Duration{}) now = store_.settled_time(*table);
  }
  std::vector<FeedPart> parts = trigger_.feed(store_).ahead_of(trigger_.position);
  Outlook outlook{trigger_.position};
  if (parts.empty()) {
    // Stepping past the stream's end releases the hold.
    outlook.position.sequence = SequenceNumber::kAfterAll;
  } else if (FeedPart& part = parts.front(); !part.contains(trigger_.position)) {
    outlook.position = part.at(part.unread.first);
  } else if (part.unread.first < part.unread.next) {
    const Lock lock{mutex_};
    std::uint64_t hurried_before =
        part.contains(windows_closed_before_) ? windows_closed_before_.sequence : 0;
    // Nothing more can come to a stream that has ended.
    if (part.stream.definition.closed_at ||
        part.stream.table_definition->role != TableRole::Listed) {
      hurried_before = part.unread.next;
    }
    outlook.scene = {std::move(part), now, hurried_before};
  }
  return outlook;
}

void TriggerRunner::open_lanes(const FeedPart& part) {
  const TriggerOptions& options = trigger_.options;
  const std::uint32_t count = options.tumbling_window > Duration{}
                                  ? part.stream.definition.shard_count
                                  : static_cast<std::uint32_t>(options.parallelization_factor);
  lanes_.reserve(count);
  for (std::uint32_t lane = 0; lane < count; ++lane) {
    lanes_.emplace_back(store_, BatchRules{options, filter_, delivery_.arns, lane, count},
                        Courier{delivery_, doorbell_}, part.unread.first);
  }
}

void TriggerRunner::step_a_lane(const Lane::Scene& scene) {
  if (lanes_.empty()) open_lanes(scene.part);
  for (std::size_t tried = 0; tried < lanes_.size(); ++tried) {
    Lane& lane = lanes_[next_lane_++ % lanes_.size()];
    const std::optional<Time> due = lane.next_due(scene);
    if (!due || scene.now < *due) continue;
    if (const auto report = lane.take_answer(scene)) {
      take_in(*report, scene.now);
      follow_lanes();
    }
    lane.proceed(scene);
    break;
  }
  follow_lanes();
  if (trigger_.position.sequence == scene.part.unread.next) lanes_.clear();
}

void TriggerRunner::take_in(const Lane::Report& report, Time now) {
  if (!trigger_.options.report_batch_item_failures &&
      report.answer.body.find("\"itemIdentifier\"") != std::string::npos &&
      !std::exchange(warned_of_ignored_failures_, true)) {
    log::warn(concat(trigger_.description(),
                     " ignores its target's batchItemFailures, as Lambda "
                     "would: turn on report_batch_item_failures"));
  }
  const DeliveryError error{now, report.error};
  if (!error.message.empty()) note_failure(error);
  if (report.loss) note_loss(trigger_, *report.loss, error, report.answer, delivery_.arns);
  trigger_.delivered += report.delivered;
  if (report.delivered > 0 || report.loss) is_saved_ = false;
}

void TriggerRunner::note_failure(const DeliveryError& error) {
  if (!trigger_.last_error || trigger_.last_error->message != error.message) {
    log::warn(concat(trigger_.description(), ": ", error.message));
  }
  trigger_.last_error = error;
  const Lock lock{mutex_};
  saved_.last_error = error;
  retrying_ = true;
}

void TriggerRunner::move_to(const FeedPosition& position) {
  if (std::exchange(trigger_.position, position) != position) is_saved_ = false;
  save();
}

void TriggerRunner::follow_lanes() {
  FeedPosition position = trigger_.position;
  position.sequence = std::ranges::min_element(lanes_, {}, &Lane::unsettled)->unsettled();
  move_to(position);
}

Trigger TriggerRunner::saved() const {
  const Lock lock{mutex_};
  return saved_;
}

void TriggerRunner::save() {
  if (is_saved_) return;
  save_trigger(store_, trigger_, saved().position);
  is_saved_ = true;
  const Lock lock{mutex_};
  saved_ = trigger_;
}

}  // namespace sandglass::streams
