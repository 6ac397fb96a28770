#include "cli/input_options.h"

#include "base/text.h"
#include "cli/readable.h"
#include "inputs/prices.h"
#include "sandbox/sandboxes.h"

namespace sandglass::cli {
namespace {

// A variable cannot be repeated, so it holds one value on each line.
std::vector<std::string> lines_of(const Arguments& arguments, std::string_view flag) {
  std::vector<std::string> lines;
  for (const std::string& value : arguments.values(flag)) {
    if (!is_utf8(value)) throw UsageError{concat("--", flag, ": this is not UTF-8 text")};
    for (std::string_view line : split(value, '\n')) {
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (!line.empty()) lines.emplace_back(line);
    }
  }
  return lines;
}

inputs::StackOptions stack_options(const Arguments& arguments, const ArnStyle& arns) {
  inputs::StackOptions options{.arns = arns};
  for (const char* variable : {"AWS_DEFAULT_REGION", "AWS_REGION"}) {
    const std::string region = environment(variable).value_or("");
    if (!region.empty() && is_scope_name(region)) options.region = region;
  }
  for (const std::string& given : lines_of(arguments, "seed-parameter")) {
    const std::size_t equals = given.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw UsageError{concat("--seed-parameter: \"", given, "\" is not NAME=VALUE")};
    }
    options.parameters[given.substr(0, equals)] = given.substr(equals + 1);
  }
  return options;
}

}  // namespace

inputs::ColumnTypes column_types(const Arguments& arguments, std::string_view flag) {
  inputs::ColumnTypes types;
  for (const std::string& given : lines_of(arguments, flag)) {
    const std::size_t colon = given.rfind(':');
    const std::optional<ValueType> type = type_from_tag(given.substr(colon + 1));
    if (colon == std::string::npos || !type) {
      throw UsageError{concat("--", flag, ": \"", given,
                              "\" is not NAME:TYPE, with one of the types "
                              "S, N, B, BOOL, NULL, L, M, SS, NS and BS")};
    }
    types[given.substr(0, colon)] = *type;
  }
  return types;
}

std::optional<inputs::LoadedSeed> load_seed(const Arguments& arguments,
                                            const SandboxesOptions& sandboxes) {
  const std::vector<std::string> paths = arguments.values("seed");
  if (paths.empty()) {
    for (const std::string_view flag : {"seed-parameter", "seed-column-type", "functions"}) {
      if (arguments.has(flag)) throw UsageError{concat("--", flag, " needs --seed")};
    }
    return std::nullopt;
  }
  try {
    return inputs::load_seed({.paths = {paths.begin(), paths.end()},
                              .stacks = stack_options(arguments, sandboxes.arns),
                              .column_types = column_types(arguments, "seed-column-type"),
                              .s3_dir = sandboxes.s3_dir,
                              .shares_regions = sandboxes.sharing == Sharing::SandboxAndRegion});
  } catch (const inputs::InputError& error) {
    throw std::runtime_error{concat("--seed: ", printable(error.what()))};
  }
}

inputs::StreamHandlers load_stream_handlers(const inputs::LoadedSeed& loaded) {
  try {
    return inputs::read_stream_handlers(*loaded.stacks, loaded.tables);
  } catch (const inputs::InputError& error) {
    throw std::runtime_error{concat("--functions: ", error.what())};
  }
}

capacity::Prices load_prices(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.value("prices");
  try {
    return file ? inputs::read_prices(*file) : capacity::Prices{};
  } catch (const inputs::InputError& error) {
    throw std::runtime_error{concat("--prices: ", printable(error.what()))};
  }
}

}  // namespace sandglass::cli
