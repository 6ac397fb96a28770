#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>
#include <map>

#include "base/text.h"
#include "base/time.h"
#include "base/version.h"
#include "cli/command_path.h"
#include "cli/dynamodb_local.h"
#include "cli/unknown_word.h"

namespace sandglass::cli {
namespace {

using Kind = Option::Kind;

std::string variable_name(std::string_view option) {
  std::string name = concat("SANDGLASS_", option);
  std::ranges::transform(name, name.begin(), [](unsigned char c) {
    return c == '-' ? '_' : static_cast<char>(std::toupper(c));
  });
  return name;
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  const std::string help{option.help};
  if (option.kind == Kind::Switch)
    return app.add_flag(concat("--", option.name), help)->take_last();

  const bool by_position = option.kind >= Kind::Operand;
  CLI::Option* declared = app.add_option(concat(by_position ? "" : "--", option.name), help);
  declared->type_name(std::string{option.value_name});
  if (option.kind == Kind::Value || option.kind == Kind::Values) declared->take_all();
  if (option.kind == Kind::Operand) declared->required();
  if (option.kind == Kind::Operands) declared->expected(0, -1)->allow_extra_args();
  return declared;
}

// A command, and what the parser knows it by.
struct Declared {
  const Command* command;
  CLI::App* app;
  std::vector<CLI::Option*> options;

  Arguments arguments() const {
    Arguments given;
    for (std::size_t i = 0; i < options.size(); ++i) {
      const Option& option = command->options[i];
      if (options[i]->empty()) continue;
      if (option.kind != Kind::Switch) {
        given.set(option.name, options[i]->results());
      } else if (options[i]->as<bool>()) {
        given.set(option.name, {});
      }
    }
    return given;
  }
};

// Declaring every subcommand in full would be a tenth of the server's start, so those that `words`
// do not name are only listed.
std::vector<Declared> declare_all(CLI::App& root, std::span<const Command> commands,
                                  const std::vector<std::string>& words) {
  std::map<std::string_view, CLI::App*> by_path{{"", &root}};
  std::vector<Declared> all;
  for (const Command& command : commands) {
    const std::string_view first_name = command.path.substr(0, command.path.find(' '));
    const bool is_named = first_name.empty() || std::ranges::count(words, first_name) > 0;
    if (!is_named && first_name != command.path) continue;
    CLI::App*& app = by_path[command.path];
    if (app == nullptr) {
      const std::size_t space = command.path.rfind(' ');
      CLI::App* parent =
          by_path.at(space == std::string::npos ? "" : command.path.substr(0, space));
      app = parent->add_subcommand(std::string{command.path.substr(space + 1)});
    }
    app->description(std::string{command.help});
    app->require_subcommand(command.run == nullptr ? 1 : 0, 1);
    if (!is_named) continue;

    Declared& declared = all.emplace_back(Declared{&command, app, {}});
    for (const Option& option : command.options) {
      // Arguments go by name, and only some versions of the parser notice an operand's clash.
      if (std::ranges::count(command.options, option.name, &Option::name) > 1) {
        throw std::logic_error{concat(command.path, " has two options called ", option.name)};
      }
      declared.options.push_back(declare(*app, option));
      if (app != &root) continue;
      const std::string variable = variable_name(option.name);
      if (!is_service_link(variable.c_str())) declared.options.back()->envname(variable);
    }
  }
  return all;
}

// The innermost command that the words got as far as.
const Declared& reached(const std::vector<Declared>& all) {
  const auto found = std::find_if(all.rbegin(), all.rend(),
                                  [](const Declared& declared) { return declared.app->parsed(); });
  return found == all.rend() ? all.front() : *found;
}

std::vector<std::string> known_words(const Declared& declared) {
  std::vector<std::string> known{"--help"};
  for (const Option& option : declared.command->options) {
    if (option.kind < Kind::Operand) known.push_back(concat("--", option.name));
  }
  for (const CLI::App* member : declared.app->get_subcommands(nullptr)) {
    known.push_back(member->get_name());
  }
  if (declared.command->path.empty()) {
    std::ranges::move(dynamodb_local_flags(), std::back_inserter(known));
  }
  return known;
}

// The parser would read -host as -h, and print the help.
void refuse_one_dash_flags(const std::vector<std::string>& words, const Declared& server) {
  for (const std::string& word : words) {
    if (word.size() > 2 && word[0] == '-' &&
        std::isalpha(static_cast<unsigned char>(word[1])) != 0) {
      throw unknown_word(word, known_words(server));
    }
  }
}

// The parser would take the next flag for the value, as after `--db-path $UNSET`.
void refuse_missing_values(const std::vector<std::string>& words, const Command& command) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Option* option = find_flag(command.options, words[i]);
    if (option == nullptr || option->kind == Kind::Switch) continue;
    if (i + 1 == words.size() ||
        find_flag(command.options, split(words[i + 1], '=').front()) != nullptr) {
      throw UsageError{concat(words[i], " needs a value: ", words[i], ' ', option->value_name)};
    }
  }
}

// It would be unseen in any other message, or become part of a folder's name.
void refuse_carriage_return(const std::vector<std::string>& words) {
  if (!words.empty() && words.back().ends_with('\r')) {
    throw UsageError{"the command ends in a carriage return: save its script with LF line ends"};
  }
}

// The parser knows a flag only after the last word of its command's name.
std::vector<std::string> with_shared_flags_moved(CommandPath path) {
  const bool is_server = path.names.empty();
  std::vector<std::string> words = std::move(path.names);
  if (is_server && !path.shared_flags.empty() &&
      (path.rest.empty() ||
       (path.rest.front().starts_with('-') && path.rest.front() != "--help"))) {
    throw UsageError{concat(split(path.shared_flags.front(), '=').front(),
                            " needs a subcommand next, such as tables; see --help")};
  }
  // Short of a whole name, the parser is left to say what is wrong with the next word.
  if (!is_server && path.command->run != nullptr) {
    std::ranges::move(path.shared_flags, std::back_inserter(words));
  }
  std::ranges::move(path.rest, std::back_inserter(words));
  return words;
}

// The server would refuse these too, but a wrong command line has an exit status of its own.
void refuse_wrong_durations(const Command& command, const Arguments& arguments) {
  for (const Option& option : command.options) {
    if (option.value_name != "DURATION") continue;
    for (const std::string& text : arguments.values(option.name)) {
      if (parse_duration(text)) continue;
      throw UsageError{concat(option.kind < Kind::Operand ? concat("--", option.name, ": ") : "",
                              '"', text,
                              "\" is not a duration such as 250ms, 90s, 15m, 48h or 3d")};
    }
  }
}

}  // namespace

int run_command_line(std::span<const Command> commands, std::vector<std::string> words) {
  CLI::App root{"", "sandglass"};
  root.set_version_flag("--version", concat("sandglass ", version()));
  const std::vector<Declared> all = declare_all(root, commands, words);
  root.footer(concat("DynamoDB Local's flags work too: ", join(dynamodb_local_flags(), " ")));

  refuse_carriage_return(words);
  words = with_shared_flags_moved(follow_path(commands, words));
  const bool starts_with_flag = !words.empty() && words.front().starts_with('-');
  if (starts_with_flag) {
    words = translate_dynamodb_local(words);
    refuse_one_dash_flags(words, all.front());
  }
  Arguments arguments;
  try {
    std::vector<std::string> last_first{words.rbegin(), words.rend()};
    root.parse(last_first);
    refuse_missing_values(words, *reached(all).command);
    arguments = reached(all).arguments();
  } catch (const CLI::Success& asked_for_text) {
    return root.exit(asked_for_text);
  } catch (const CLI::ParseError& error) {
    refuse_missing_values(words, *reached(all).command);
    const std::vector<std::string> extras = root.remaining(true);
    if (!extras.empty()) throw unknown_word(extras.front(), known_words(reached(all)));
    throw UsageError{concat(error.what(), "; see --help")};
  }
  const Command& command = *reached(all).command;
  if (!command.path.empty()) {
    if (starts_with_flag) {
      throw UsageError{concat("the server's flags do not go with a subcommand: sandglass ",
                              command.path, " --help lists its own")};
    }
    refuse_wrong_durations(command, arguments);
  }
  return command.run(arguments);
}

}  // namespace sandglass::cli
