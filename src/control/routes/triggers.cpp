#include "control/routes/triggers.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "base/text.h"
#include "control/routes/trigger_json.h"
#include "control/seed/give_seed.h"
#include "control/streamed_table.h"
#include "sandbox/sandboxes.h"
#include "streams/triggers/trigger_job.h"

namespace sandglass::control {
namespace {

struct Listed {
  SandboxRef sandbox;
  streams::TriggerStatus status;
};

// The triggers that a call is about. It may outlive the exchange.
class Choice {
 public:
  explicit Choice(const Exchange& exchange)
      : sandboxes_{exchange.selected_sandboxes()},
        table_{exchange.parameter("table")},
        id_{exchange.argument()} {
    if (const auto region = exchange.parameter("region")) {
      stored_region_ = exchange.sandboxes().stored_region(*region);
    }
  }

  const std::vector<SandboxRef>& sandboxes() const { return sandboxes_; }

  bool operator()(std::uint64_t id, const streams::TriggerOptions& options) const {
    return (!table_ || table_ == options.table) &&
           (!stored_region_ || stored_region_ == options.stored_region) &&
           (id_.empty() || id_ == std::to_string(id));
  }

  std::vector<Listed> list() const {
    std::vector<Listed> listed;
    for (const SandboxRef& sandbox : sandboxes_) {
      for (streams::TriggerStatus& status : sandbox->triggers().list(*this)) {
        listed.push_back({sandbox, std::move(status)});
      }
    }
    return listed;
  }

  void close_windows() const {
    for (const SandboxRef& sandbox : sandboxes_) sandbox->triggers().close_windows(*this);
  }

 private:
  std::vector<SandboxRef> sandboxes_;
  std::optional<std::string> table_;
  std::optional<std::string> stored_region_;
  std::string id_;
};

void write_triggers(JsonWriter& out, const std::vector<Listed>& triggers) {
  out.begin_array("triggers");
  for (const auto& [sandbox, status] : triggers) write_trigger(out, sandbox->key(), status);
  out.end_array();
}

Response list_response(const std::vector<Listed>& triggers) {
  JsonWriter out;
  write_triggers(out.begin_object(), triggers);
  return {.body = out.end_object().take()};
}

Listed add_to(const StreamedTable& table, streams::TriggerOptions options,
              const streams::Delivery& delivery) {
  options.region = table.region;
  options.stored_region = table.stored_region;
  try {
    return {table.sandbox, table.sandbox->triggers().add(std::move(options), delivery)};
  } catch (const std::invalid_argument& error) {
    throw ControlError{error.what()};
  }
}

ControlError timed_out(const streams::TriggerStatus& status, Duration timeout) {
  const streams::Trigger& trigger = status.trigger;
  return ControlError{
      concat("after ", format_duration(timeout), ", trigger ", trigger.id, " on table \"",
             trigger.options.table, "\" still has a backlog of ", status.backlog,
             trigger.last_error ? "; its last error: " + trigger.last_error->message : ""),
      504};
}

// One target may write to another trigger's table between the looks at the two, so an empty
// backlog counts only if no trigger has moved by the next look.
bool have_settled(const std::vector<Listed>& first, const std::vector<Listed>& second) {
  return std::ranges::equal(first, second, [](const Listed& a, const Listed& b) {
    return b.status.backlog == 0 && a.status.trigger.position == b.status.trigger.position;
  });
}

}  // namespace

void get_triggers(Exchange& exchange) { exchange.answer(list_response(Choice{exchange}.list())); }

void add_trigger(Exchange& exchange) {
  const streams::TriggerOptions options = read_trigger_options(exchange);
  std::optional<std::string_view> region;
  if (!options.region.empty()) region = options.region;
  give_seed(exchange, region);
  const std::vector<StreamedTable> tables = find_streamed_tables(exchange, options.table, region);
  std::vector<SandboxRef> owners;
  owners.reserve(tables.size());
  for (const StreamedTable& table : tables) owners.push_back(table.sandbox);
  const auto added = std::make_shared<std::vector<Listed>>();
  exchange.answer_when_done(
      std::move(owners),
      [added, options, tables, &delivery = exchange.services().delivery](Sandbox&) {
        added->push_back(add_to(tables.at(added->size()), options, delivery));
        return true;
      },
      [added](JsonWriter& out) { write_triggers(out, *added); });
}

void delete_triggers(Exchange& exchange) {
  const Choice choice{exchange};
  const auto deleted = std::make_shared<std::size_t>();
  exchange.answer_when_done(
      choice.sandboxes(),
      [deleted, choice](Sandbox& sandbox) {
        *deleted += sandbox.triggers().remove(choice);
        return true;
      },
      [deleted, id = exchange.argument()](JsonWriter& out) {
        if (*deleted == 0 && !id.empty()) {
          throw ControlError{concat("there is no trigger \"", id, '"'), 404};
        }
        out.member("deleted", *deleted);
      });
}

void drain_triggers(Exchange& exchange) {
  const JsonView given = exchange.body()["timeout"];
  const Duration timeout = given ? duration_in(given) : std::chrono::seconds{30};
  if (timeout > std::chrono::hours{1}) throw ControlError{"timeout: it must be at most 1h"};
  const Choice choice{exchange};
  for (const SandboxRef& sandbox : choice.sandboxes()) sandbox->triggers().retry_now();

  const auto deadline = std::chrono::steady_clock::now() + timeout;
  const auto drained = std::make_shared<std::vector<Listed>>();
  exchange.sandboxes().scheduler().run_until_done(
      Scheduler::make_lane(),
      [=] {
        choice.close_windows();
        *drained = choice.list();
        for (const Listed& listed : *drained) {
          if (listed.status.backlog == 0) continue;
          if (std::chrono::steady_clock::now() > deadline) throw timed_out(listed.status, timeout);
          return false;
        }
        return have_settled(*drained, choice.list());
      },
      [drained, respond = exchange.respond_later()](const std::exception_ptr& failure) {
        respond(failure ? failure_response(failure) : list_response(*drained));
      },
      std::chrono::milliseconds{1});
}

}  // namespace sandglass::control
