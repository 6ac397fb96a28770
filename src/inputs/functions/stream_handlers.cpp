#include "inputs/functions/stream_handlers.h"

#include <algorithm>

#include "base/log.h"
#include "base/text.h"
#include "inputs/functions/event_options.h"
#include "inputs/functions/read_function.h"
#include "inputs/functions/read_role.h"
#include "lifecycle/seed_table.h"

namespace sandglass::inputs {
namespace {

// One event that may have a DynamoDB stream as its source.
struct Event {
  // The function or the mapping that it is written in.
  Resource owner;
  // No other event of its function has it.
  std::string id;
  // A name or an ARN.
  std::string function;
  Property source;
  // Absent if a Serverless event is only an ARN.
  Property settings;
  Dialect dialect = Dialect::CloudFormation;
  // Whether the template says that the source is a table's stream.
  bool is_dynamodb = false;
};

void add_sam_events(const Resource& function, std::vector<Event>& events) {
  for (const Property& event : function["Events"].members()) {
    const Property type = event["Type"];
    if (type.text() != "DynamoDB") {
      if (!is_one_of(type.text(), {"Kinesis", "MSK"}) && event["Properties"].if_known()["Stream"]) {
        throw type.wrong("must be DynamoDB, Kinesis or MSK for an event with a Stream");
      }
      continue;
    }
    const Property settings = event["Properties"];
    if (!settings["Stream"]) throw event.wrong("has no Stream");
    events.push_back({function, event.name(), function.name(), settings["Stream"], settings,
                      Dialect::CloudFormation, true});
  }
}

void add_serverless_events(const Resource& function, std::vector<Event>& events) {
  int count = 0;
  for (const Property& event : function["events"].elements()) {
    const Property stream = event.is_map() ? event["stream"] : Property{};
    if (!stream) continue;
    const Property settings = stream.is_map() ? stream : Property{};
    const std::string type = settings["type"].text();
    if (type == "kinesis") continue;
    events.push_back({function, concat("stream", ++count), function.name(),
                      settings ? settings["arn"] : stream, settings, Dialect::Serverless,
                      type == "dynamodb"});
  }
}

// Without the ARN around it, or an alias after it.
std::string_view function_name(std::string_view reference) {
  constexpr std::string_view kLabel = "function:";
  if (const std::size_t label = reference.find(kLabel); label != std::string_view::npos) {
    reference.remove_prefix(label + kLabel.size());
  }
  return reference.substr(0, reference.find(':'));
}

class Reader {
 public:
  Reader(Stacks& stacks, const std::vector<SeedTable>& seed) : stacks_{stacks}, seed_{seed} {}

  StreamHandlers read() {
    std::vector<Event> events;
    for (const Resource& function : declared_) {
      if (function.type() == "AWS::Serverless::Function") add_sam_events(function, events);
      if (function.type() == kServerlessFunction) add_serverless_events(function, events);
    }
    for (const Resource& mapping :
         stacks_.possible_resources({"AWS::Lambda::EventSourceMapping"})) {
      events.push_back({mapping, mapping.id(), mapping["FunctionName"].text_or_stand_in(),
                        mapping["EventSourceArn"], mapping.properties()});
    }
    for (const Event& event : events) add(event);
    if (const std::size_t rest = declared_.size() - handlers_.functions.size(); rest > 0) {
      stacks_.left_out().add(concat(rest, " function(s) that no table's stream invokes"));
    }
    if (handlers_.triggers.empty()) log::warn("--functions: the seed has no stream handler to run");
    return std::move(handlers_);
  }

 private:
  static void warn(const Event& event, std::string_view cause) {
    log::warn(concat(event.source.place(), ": function ", function_name(event.function),
                     " is not run for ", event.id, ": ", cause));
  }

  // Empty if the event is not one to run.
  std::optional<std::string> table_of(const Event& event) const {
    const std::string source =
        event.is_dynamodb ? event.source.text() : event.source.text_or_stand_in();
    const std::optional<Arn> arn = Arn::parse(source);
    if (!arn) {
      if (event.is_dynamodb) throw event.source.wrong("is not the ARN of a table's stream");
      if (event.source.is_stand_in() && !source.starts_with("arn:")) {
        warn(event, event.source.why_unknown());
      }
      return std::nullopt;
    }
    const auto has_the_stream = [&](const SeedTable& table) {
      return table.definition.name == arn->table && table.stream;
    };
    if (std::ranges::any_of(seed_, has_the_stream)) return std::string{arn->table};
    warn(event, concat("the seed has no table ", arn->table, " with a stream"));
    return std::nullopt;
  }

  // Of a CDK app's tables of one name only the first is made, and the others' handlers would see
  // its records. Each stage has a folder of its own.
  bool is_for_second_table(const Event& event, const std::string& name) const {
    const std::filesystem::path& file = event.owner.file();
    const auto first = std::ranges::find(tables_, name, &Resource::name);
    if (first == tables_.end()) return false;
    const bool is_other_stage = first->file().parent_path() != file.parent_path();
    return std::any_of(std::next(first), tables_.end(), [&](const Resource& table) {
      return table.name() == name &&
             (is_other_stage ? table.file().parent_path() == file.parent_path()
                             : table.file() == file);
    });
  }

  void add(const Event& event) {
    const std::string_view name = function_name(event.function);
    const Property enabled = enabled_setting(event.settings, event.dialect);
    if (enabled.if_known().flag() == false) {
      return stacks_.left_out().add(concat(event.id, " of ", name, ", which is disabled"));
    }
    const std::optional<std::string> table = table_of(event);
    if (!table) return;
    const auto resource = std::ranges::find(declared_, name, &Resource::name);
    if (resource == declared_.end()) return warn(event, "no template has that function");
    if (is_for_second_table(event, *table)) {
      return stacks_.left_out().add(concat("function ", name, " on the second table ", *table));
    }
    // These matter only now that the event has turned out to be on a table's stream.
    if (enabled.is_stand_in()) {
      throw enabled.wrong(concat("cannot be known: ", enabled.why_unknown()));
    }
    event.owner.require_known_condition();
    resource->require_known_condition();

    std::vector<functions::Function>& functions = handlers_.functions;
    auto function = std::ranges::find(functions, name, &functions::Function::name);
    if (function == functions.end()) {
      function = functions.insert(function, read_function(stacks_, *resource));
      function->stack_region = resource->region();
      if (access::PrincipalRef role = read_role(stacks_, *resource)) {
        function->role = role->role;
        handlers_.roles.push_back(std::move(role));
      }
    }
    streams::TriggerOptions options = read_event_options(event.settings, event.dialect);
    options.table = *table;
    options.region = resource->region();
    options.timeout = function->timeout;
    options.function = name;
    options.event = event.id;
    handlers_.triggers.push_back(std::move(options));
    log::info(concat("seed: function ", name, ", on the stream of ", *table));
    if (has_destination(event.settings, event.dialect)) {
      stacks_.left_out().add(
          concat("the on-failure destination of ", name, " (`triggers list` has its records)"));
    }
  }

  Stacks& stacks_;
  const std::vector<SeedTable>& seed_;
  const std::vector<Resource> declared_ = stacks_.possible_resources(
      {"AWS::Serverless::Function", "AWS::Lambda::Function", kServerlessFunction});
  const std::vector<Resource> tables_ =
      stacks_.resources({"AWS::DynamoDB::Table", "AWS::DynamoDB::GlobalTable"});
  StreamHandlers handlers_;
};

}  // namespace

StreamHandlers read_stream_handlers(Stacks& stacks, const std::vector<SeedTable>& seed) {
  return Reader{stacks, seed}.read();
}

}  // namespace sandglass::inputs
