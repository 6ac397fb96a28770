#include "inputs/seed/load_seed.h"

#include <deque>
#include <map>

#include "base/json_writer.h"
#include "base/log.h"
#include "base/text.h"
#include "inputs/documents/json_text.h"
#include "inputs/documents/read_document.h"
#include "inputs/items/csv_items.h"
#include "inputs/items/json_entries.h"
#include "inputs/items/json_item.h"
#include "inputs/seed/linked_items.h"
#include "inputs/seed/seed_builder.h"
#include "inputs/seed/seed_files.h"
#include "inputs/tables/auto_scaling.h"
#include "inputs/tables/described_table.h"
#include "inputs/tables/new_table.h"
#include "inputs/tables/workbench_table.h"
#include "model/error.h"

namespace sandglass::inputs {
namespace {

using Kind = Entry::Kind;

std::string describe(const SeedTable& table) {
  const TableDefinition& definition = table.definition;
  std::vector<std::string> keys;
  for (const KeyAttribute& key : definition.keys.attributes()) keys.push_back(key.name);
  std::string line = concat("table ", definition.name, ", keyed by ", join(keys, " and "));
  for (const IndexDefinition& index : definition.indexes) line += concat(", index ", index.name);
  if (definition.ttl.enabled) line += concat(", TTL on ", definition.ttl.attribute);
  if (table.stream) line += ", a stream";
  if (!table.items.empty()) {
    line += concat(", ", table.items.size(), table.items.size() == 1 ? " item" : " items");
  }
  for (const SeedDefinition& replica : table.replicas) {
    line +=
        concat(&replica == table.replicas.data() ? ", in " : " and ", replica.definition.region);
  }
  return line;
}

// jest-dynamodb's tables are often a template's Properties, which CreateTable has no members for.
bool has_template_properties(JsonView table) {
  const JsonView stream = table["StreamSpecification"];
  return table["TableName"] &&
         (table["TimeToLiveSpecification"] || table["PointInTimeRecoverySpecification"] ||
          table["ContributorInsightsSpecification"] || table["KinesisStreamSpecification"] ||
          table["SSESpecification"]["SSEEnabled"] || (stream && !stream["StreamEnabled"]));
}

// Tables come first, whichever file they are in, then their TTL settings, and then items.
class Loader {
 public:
  explicit Loader(const SeedOptions& options)
      : options_{options}, stacks_{std::make_shared<Stacks>(options.stacks)} {}

  LoadedSeed load() {
    for (const std::filesystem::path& path : options_.paths) {
      const std::vector<InputFile> files = list_seed_files(path);
      for (const InputFile& file : files) builder_.count_bytes(file.size, path.string());
      for (const InputFile& file : files) read_file(builder_.keep(file), file.path == path);
    }
    add_template_tables();
    if (builder_.empty()) throw no_table();
    for (const Entry& setting : settings_) add_ttl(setting);
    for (; !items_.empty(); items_.pop_front()) add_json_item(items_.front());
    for (const InputFile* file : csv_files_) add_csv_items(*file);

    LoadedSeed loaded{.stacks = stacks_};
    for (const std::string& name : announced_)
      loaded.made.push_back(describe(*builder_.find(name)));
    loaded.tables = builder_.finish();
    return loaded;
  }

 private:
  InputError no_table() const {
    const std::string left_out = stacks_->describe_left_out();
    return {options_.paths.front().string(),
            stacks_->empty()
                ? "no table is defined: add a CreateTable request, saved DescribeTable "
                  "output or a template"
                : concat("no table is defined, or the Condition of each is false",
                         left_out.empty() ? "" : ". Left out: ", left_out)};
  }

  void read_file(const InputFile& file, bool was_named) {
    if (file.format == Format::Csv) return csv_files_.push_back(&file);
    if (file.format == Format::Template) return read_whole(file, was_named);
    std::uint64_t counted = file.size;
    const bool has_values = read_json_entries(file, [&](const Entry& entry) {
      count_unpacked(entry.origin, counted);
      take(entry);
    });
    if (!has_values && !file.is_exported) {
      log::warn(concat("seed: ", file.path.string(), " is empty"));
    }
  }

  // A compressed file counts as its text.
  void count_unpacked(const Origin& origin, std::uint64_t& counted) {
    if (origin.text_bytes <= counted) return;
    const std::uint64_t more = origin.text_bytes - std::exchange(counted, origin.text_bytes);
    builder_.count_bytes(more, origin.file->path.string());
  }

  // A folder may hold other YAML, such as a Compose file.
  void read_whole(const InputFile& file, bool was_named) {
    const Node document = read_document(file.path);
    if (describes_stacks(document)) return stacks_->add(file.path, document);
    const Node first = document.elements().empty() ? document : document.elements().front();
    if (!was_named && !first["KeySchema"] && !first["Table"]) {
      return log::warn(concat("seed: skipping ", file.path.string(), ", which is not a template"));
    }
    for (const Node& value : document.is_list() ? document.elements() : std::span{&document, 1}) {
      const Origin origin{&file, value.place().line};
      blame(origin.place(), [&] {
        const auto json = std::make_shared<const JsonDocument>(JsonWriter{}.value(value).take());
        sort_into_entries({.json = json->root(), .document = json, .origin = origin},
                          [&](const Entry& entry) { take(entry); });
      });
    }
  }

  void take(const Entry& entry) {
    switch (entry.kind) {
      case Kind::Item: return items_.push_back(entry);
      case Kind::Ttl: return settings_.push_back(entry);
      case Kind::OtherWrite:
        throw InputError{entry.origin.place(), "a seed takes only a PutRequest with an Item"};
      case Kind::Template: return add_json_template(entry);
      case Kind::CreateRequest:
        if (has_template_properties(entry.json)) return add_as_resource(entry);
        return add_table(JsonWriter{}.value(entry.json).take(), entry);
      case Kind::Description: return add_table(create_request_for(entry.json), entry);
      case Kind::ModelTable:
        add_table(create_request_for_model(entry.json), entry);
        return blame(entry.origin.place(), [&] {
          read_model_scaling(entry.json, builder_.find(entry.table)->definition);
        });
    }
  }

  void add_json_template(const Entry& entry) {
    if (entry.text.empty())
      throw InputError{entry.origin.place(), "a template must be a whole file"};
    const std::filesystem::path& file = entry.origin.file->path;
    const Place start{std::make_shared<const std::string>(file.string()), entry.origin.line};
    stacks_->add(file, json_node(entry.json, entry.text, start));
  }

  void add_as_resource(Entry entry) {
    JsonWriter out;
    out.begin_object().begin_object("Resources").begin_object(entry.table);
    out.member("Type", "AWS::DynamoDB::Table").member("Properties", entry.json);
    const std::string text = out.end_object().end_object().end_object().take();
    blame(entry.origin.place(), [&] {
      const JsonDocument document{text};
      entry.json = document.root();
      entry.text = text;
      add_json_template(entry);
    });
  }

  void add_table(const std::string& request, const Entry& entry) {
    if (entry.is_from_model) announced_.push_back(entry.table);
    const std::string place = entry.origin.place();
    blame(place, [&] {
      const StackOptions& where = options_.stacks;
      builder_.add_table(
          {read_new_table(JsonDocument{request}.root(), where.region, where.arns.account)}, place);
    });
  }

  void add_template_tables() {
    std::vector<TemplateTable> tables = read_template_tables(*stacks_);
    read_scaling_resources(*stacks_, tables);
    std::map<std::string, const Resource*> makers;
    for (auto& [resource, table] : tables) {
      const auto [first, is_new] = makers.try_emplace(resource.name(), &resource);
      // The stages of one CDK app are meant for different accounts, and so may share names.
      if (!is_new && resource.is_from_cdk() && first->second->file() != resource.file()) {
        stacks_->left_out().add(
            concat("a second table ", resource.name(), " in ", resource.file().string()));
        continue;
      }
      if (options_.shares_regions && !table.replicas.empty()) {
        stacks_->left_out().add(
            concat("the replicas of ", resource.name(), ", as all regions are one"));
        table.replicas.clear();
      }
      builder_.add_table(std::move(table), resource.place());
      announced_.push_back(resource.name());
      import_items(resource, options_.s3_dir, builder_, stacks_->left_out());
    }
    for (const InputFile& file : plugin_seed_files(*stacks_, tables)) {
      builder_.count_bytes(file.size, file.path.string());
      read_json_entries(builder_.keep(file), [&](Entry entry) {
        // The plugin writes them in order, so a later one replaces an earlier one.
        entry.may_repeat = true;
        entry.table = file.table;
        items_.push_back(std::move(entry));
      });
    }
  }

  void add_ttl(const Entry& setting) {
    SeedTable& table = builder_.table_for(setting.table, setting.origin);
    blame(setting.origin.place(), [&] { read_ttl(setting.json, table); });
  }

  void add_json_item(const Entry& entry) {
    SeedTable& table = builder_.table_for(entry.table, entry.origin);
    try {
      builder_.add_item(table, read_json_item(entry, table.definition), entry.origin,
                        entry.may_repeat);
    } catch (const ApiError& error) {
      throw InputError{entry.origin.place(), error.message()};
    }
  }

  void add_csv_items(const InputFile& file) {
    SeedTable& table = builder_.table_for("", {.file = &file, .is_line_exact = false});
    CsvItems rows{file, table.definition, {.types = options_.column_types}};
    if (rows.columns().empty()) log::warn(concat("seed: ", file.path.string(), " is empty"));
    std::uint64_t counted = file.size;
    try {
      while (rows.next()) {
        count_unpacked(rows.origin(), counted);
        builder_.add_item(table, rows.take_item(), rows.origin(), false);
      }
    } catch (const ApiError& error) {
      throw InputError{rows.origin().place(), error.message()};
    }
  }

  const SeedOptions& options_;
  std::shared_ptr<Stacks> stacks_;
  SeedBuilder builder_;
  std::vector<Entry> settings_;
  std::deque<Entry> items_;
  std::vector<const InputFile*> csv_files_;
  std::vector<std::string> announced_;
};

}  // namespace

LoadedSeed load_seed(const SeedOptions& options) { return Loader{options}.load(); }

void log_summary(const LoadedSeed& loaded) {
  for (const std::string& line : loaded.made) log::info(concat("seed: ", line));
  if (const std::string left_out = loaded.stacks->describe_left_out(); !left_out.empty()) {
    log::info(concat("seed: left out: ", left_out));
  }
  for (const std::string& name : loaded.stacks->unused_parameters()) {
    log::warn(concat("--seed-parameter ", name, ": no template declares it, and nothing used it"));
  }
}

}  // namespace sandglass::inputs
