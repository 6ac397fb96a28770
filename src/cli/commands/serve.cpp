#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <thread>

#include "base/log.h"
#include "base/os/this_process.h"
#include "base/text.h"
#include "cli/command_table.h"
#include "cli/dynamodb_local.h"
#include "cli/input_options.h"
#include "server/server.h"

namespace sandglass::cli {
namespace {

using Kind = Option::Kind;

void set_log_level(const std::string& level) {
  const std::vector<std::string> levels{"trace",   "debug", "info",     "warn",
                                        "warning", "error", "critical", "off"};
  if (std::ranges::find(levels, level) == levels.end()) {
    throw UsageError{concat("--log-level: \"", level, "\" is not one of ", join(levels, ", "))};
  }
  log::set_level(level);
}

DatabaseOptions database_options(const Arguments& arguments) {
  if (!arguments.has("in-memory")) {
    return {.path = arguments.value("db-path").value_or("."), .sync = arguments.has("sync")};
  }
  for (const std::string_view needs_disk : {"db-path", "sync"}) {
    if (arguments.has(needs_disk)) {
      throw UsageError{concat("--in-memory and --", needs_disk, " cannot be used together")};
    }
  }
  return {};
}

// Whether a flag chooses DynamoDB Local's way over AWS's. Without it, --like-dynamodb-local
// decides.
bool chooses_dynamodb_local(const Arguments& arguments, std::string_view flag,
                            std::string_view aws_way, std::string_view local_way) {
  const std::optional<std::string> way = arguments.value(flag);
  if (!way) return arguments.has("like-dynamodb-local");
  if (*way != aws_way && *way != local_way) {
    throw UsageError{
        concat("--", flag, ": \"", *way, "\" is neither ", aws_way, " nor ", local_way)};
  }
  return *way == local_way;
}

ArnStyle arn_style(const Arguments& arguments) {
  ArnStyle style;
  if (chooses_dynamodb_local(arguments, "arn-style", "aws", "ddblocal"))
    style = {"000000000000", true};
  style.account = arguments.value("account-id").value_or(style.account);
  if (style.account.size() != 12 ||
      style.account.find_first_not_of("0123456789") != std::string::npos) {
    throw UsageError{concat("--account-id: \"", style.account, "\" is not 12 digits")};
  }
  return style;
}

Settings starting_settings(const Arguments& arguments) {
  Settings settings;
  for (const Setting& setting : all_settings()) {
    if (!arguments.has(setting.name)) continue;
    try {
      setting.write(settings, arguments.value(setting.name).value_or("true"));
    } catch (const std::invalid_argument& error) {
      throw UsageError{concat("--", setting.name, ": ", error.what())};
    }
  }
  return settings;
}

std::vector<std::string> cors_origins(const Arguments& arguments) {
  std::vector<std::string> origins;
  for (std::string list : arguments.values("cors")) {
    std::erase(list, ' ');
    for (std::string_view origin : split(list, ',')) {
      // Browsers send an origin without the slash that the address bar shows.
      if (origin.ends_with('/')) origin.remove_suffix(1);
      origins.emplace_back(origin);
    }
  }
  return origins;
}

std::string s3_dir(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.value("s3-dir");
  std::error_code unknown;
  if (folder && !(is_utf8(*folder) && std::filesystem::is_directory(*folder, unknown))) {
    throw UsageError{concat("--s3-dir: \"", *folder, "\" is not a folder with a UTF-8 name")};
  }
  return folder.value_or("");
}

std::optional<server::Url> kinesis_endpoint(const Arguments& arguments) {
  const std::optional<std::string> url = arguments.value("kinesis-endpoint");
  try {
    return url ? std::optional{server::Url::parse(*url)} : std::nullopt;
  } catch (const std::invalid_argument& error) {
    throw UsageError{concat("--kinesis-endpoint: ", error.what())};
  }
}

Duration idle_timeout(const std::string& text) {
  const Duration timeout = parse_duration(text).value_or(Duration{});
  if (timeout <= Duration{} || timeout > std::chrono::days{365}) {
    throw UsageError{concat("--idle-timeout: \"", text, "\" is not a duration from 1ms to 365d")};
  }
  return timeout;
}

server::ServerOptions server_options(const Arguments& arguments) {
  server::ServerOptions options;
  options.listen.host = arguments.value("host");
  options.listen.port =
      static_cast<std::uint16_t>(arguments.integer("port", 0, 65535).value_or(options.listen.port));
  if (const auto text = arguments.value("idle-timeout")) {
    options.listen.idle_timeout = idle_timeout(*text);
  }
  options.sandboxes.database = database_options(arguments);
  if (arguments.has("single-sandbox")) options.sandboxes.sharing = Sharing::Sandbox;
  if (arguments.has("shared-db")) options.sandboxes.sharing = Sharing::SandboxAndRegion;
  options.sandboxes.arns = arn_style(arguments);
  options.sandboxes.s3_dir = s3_dir(arguments);
  options.sandboxes.settings = starting_settings(arguments);
  options.prices = load_prices(arguments);
  options.kinesis_endpoint = kinesis_endpoint(arguments);
  options.cors_origins = cors_origins(arguments);
  options.refuse_probes = chooses_dynamodb_local(arguments, "probe-status", "200", "400");
  options.takes_blank_credentials = arguments.has("like-dynamodb-local");
  if (std::optional<inputs::LoadedSeed> loaded = load_seed(arguments, options.sandboxes)) {
    if (arguments.has("functions")) options.handlers = load_stream_handlers(*loaded);
    if (options.handlers) options.sandboxes.roles = options.handlers->roles;
    inputs::log_summary(*loaded);
    options.sandboxes.seed = std::move(loaded->tables);
  }
  return options;
}

void announce(const Arguments& arguments, const std::string& address) {
  if (const auto file = arguments.value("url-file")) {
    if (!(std::ofstream{*file, std::ios::binary} << "http://" << address << '\n' << std::flush)) {
      log::warn(concat("--url-file: cannot write to ", *file));
    }
  }
  if (arguments.has("like-dynamodb-local")) {
    std::cout << dynamodb_local_banner(arguments, split(address, ':').back());
  }
  std::cout << "sandglass listening on http://" << address << '\n' << std::flush;
}

// A launcher that holds the other end of the pipe leaves no server behind, however it dies.
void stop_when_input_ends() {
  std::thread{[] {
    os::wait_for_end_of_input();
    std::raise(SIGTERM);
  }}.detach();
}

int serve(const Arguments& arguments) {
  set_log_level(arguments.value("log-level").value_or("info"));
  // A launcher may close its end of the output once it has read the ready line.
  os::survive_closed_pipes();
  server::ServerOptions options = server_options(arguments);
  if (const auto& folder = options.sandboxes.database.path) mention_dynamodb_local_files(*folder);
  server::run_server(std::move(options), [&](const std::string& address) {
    if (arguments.has("exit-with-stdin")) stop_when_input_ends();
    announce(arguments, address);
  });
  return 0;
}

}  // namespace

std::vector<Command> serve_commands() {
  std::vector<Option> options{
      {"port", Kind::Value, "Port to listen on; 0 picks a free one (default 8000)", "N"},
      {"host", Kind::Value, "Address to listen on, or * for all (default 127.0.0.1 and ::1)",
       "ADDR"},
      {"in-memory", Kind::Switch, "Keep nothing on disk"},
      {"db-path", Kind::Value, "Keep data in DIR/sandglass-data (default .)", "DIR"},
      {"sync", Kind::Switch, "Flush each write to the device"},
      {"shared-db", Kind::Switch, "Every access key and region sees the same tables"},
      {"single-sandbox", Kind::Switch, "Every access key sees one sandbox; regions stay apart"},
      {"account-id", Kind::Value, "The account in ARNs (default 123456789012)", "ID"},
      {"cors", Kind::Values, "Browser origins to let in, with commas between", "ORIGINS"},
      {"seed", Kind::Values,
       "A template, or a file or folder of tables and items, for each new sandbox", "PATH"},
      {"seed-parameter", Kind::Values,
       "A template's parameter, or a Serverless option such as stage", "NAME=VALUE"},
      {"seed-column-type", Kind::Values,
       "The type of a column in the seed's CSV files, such as days:N", "NAME:TYPE"},
      {"functions", Kind::Switch, "Run the stream handlers that the seed's templates name"},
      {"s3-dir", Kind::Value, "A folder in DIR is a bucket, for export and import", "DIR"},
      {"prices", Kind::Value, "Prices for the usage report, in place of the built-in ones", "FILE"},
      {"kinesis-endpoint", Kind::Value, "Where Kinesis destinations are delivered", "URL"},
      {"like-dynamodb-local", Kind::Switch,
       "Its banner, its 400 on GET / and its ARNs; implied by -jar"},
      {"probe-status", Kind::Value,
       "The answer to GET /: 200 as on AWS, or 400 as in DynamoDB Local", "200|400"},
      {"arn-style", Kind::Value, "aws, or ddblocal for DynamoDB Local's region and account",
       "aws|ddblocal"},
      {"url-file", Kind::Value, "Write the server's URL to this file once it listens", "PATH"},
      {"exit-with-stdin", Kind::Switch, "Stop when standard input ends"},
      {"idle-timeout", Kind::Value, "How long a client may keep the server waiting (default 10m)",
       "DURATION"},
      {"log-level", Kind::Value, "How much to log (default info)", "debug|info|warn|error|off"},
  };
  for (const Setting& setting : all_settings()) {
    const bool is_switch = setting.kind == Setting::Kind::Switch;
    options.push_back({setting.name, is_switch ? Kind::Switch : Kind::Value, setting.help,
                       setting.kind == Setting::Kind::Count ? "N" : "DURATION"});
  }
  return {{"", "A local DynamoDB in which time can be moved. With no subcommand, runs the server.",
           std::move(options), serve}};
}

}  // namespace sandglass::cli
