#include <iostream>
#include <optional>
#include <sstream>
#include <utility>

#include "base/json_writer.h"
#include "base/os/this_process.h"
#include "base/text.h"
#include "cli/connect.h"
#include "cli/control_client.h"
#include "cli/item_table.h"
#include "cli/json_line.h"
#include "cli/readable.h"
#include "cli/table_transfer.h"
#include "cli/terminal_commands.h"
#include "expr/partiql/lexer.h"
#include "expr/partiql/select_columns.h"
#include "expr/partiql/statement.h"

namespace sandglass::cli {
namespace {

using expr::partiql::Statement;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string read_script(const Arguments& arguments) {
  std::string script = arguments.value("statement").value_or("-");
  if (script == "-") {
    if (os::is_terminal(os::Stream::Input)) {
      std::cerr << "Type statements, and end the input to run them (Ctrl-D; Ctrl-Z on Windows).\n";
    }
    std::ostringstream input;
    input << std::cin.rdbuf();
    script = input.str();
  }
  if (script.starts_with(kByteOrderMark)) script.erase(0, kByteOrderMark.size());
  if (!is_utf8(script)) throw std::runtime_error{"the text is not UTF-8; save it as UTF-8"};
  return script;
}

// The visitor gets each page's list of items.
void execute(DynamoDbClient& server, std::string_view text, FunctionRef<void(JsonView)> visit) {
  std::string token;
  do {
    JsonWriter request;
    request.begin_object().member("Statement", text);
    if (!token.empty()) request.member("NextToken", token);
    const JsonDocument page = server.call("ExecuteStatement", request.end_object().take());
    visit(page.root()["Items"]);
    token = page.root()["NextToken"].text();
  } while (!token.empty());
}

// Each page is printed as it comes, so memory does not follow the result's size.
void print_json(DynamoDbClient& server, std::string_view text) {
  std::string_view opening = R"({"Items":[)";
  std::size_t count = 0;
  execute(server, text, [&](JsonView items) {
    std::cout << std::exchange(opening, "");
    for (const JsonView item : items) std::cout << (count++ == 0 ? "" : ",") << json_line(item);
  });
  std::cout << R"(],"Count":)" << count << "}\n";
}

// The columns that the statement names, or else the table's keys.
std::vector<std::string> leading_columns(DynamoDbClient& server, const Statement& statement) {
  std::vector<std::string> names;
  names.reserve(statement.columns.size());
  for (const expr::Path& path : statement.columns) names.push_back(expr::partiql::heading(path));
  if (!names.empty()) return names;
  try {
    const JsonDocument described = describe_table(server, statement.table);
    for (const JsonView key : described.root()["Table"]["KeySchema"]) {
      names.emplace_back(key["AttributeName"].text());
    }
  } catch (const DynamoDbError&) {
    // A caller may be allowed to read a table and not to describe it. The items matter more.
    return {};
  }
  return names;
}

void print_table(DynamoDbClient& server, std::string_view text) {
  ItemTable table;
  execute(server, text, [&](JsonView items) {
    for (const JsonView item : items) table.add(item);
  });
  const Statement statement = expr::partiql::compile(text, {});
  if (!table.empty()) {
    table.print(leading_columns(server, statement));
  } else {
    std::cout << (statement.kind == Statement::Kind::Select ? "No items.\n" : "Done.\n");
  }
}

void run_statement(const Arguments& arguments, DynamoDbClient& server, std::string_view text) {
  try {
    (arguments.has("json") ? print_json : print_table)(server, text);
  } catch (const DynamoDbError& error) {
    if (error.type() != "ResourceNotFoundException") throw;
    throw missing_table(arguments, server, expr::partiql::compile(text, {}).table);
  }
}

int run_script(const Arguments& arguments) {
  const std::string script = read_script(arguments);
  const std::vector<std::string_view> statements = expr::partiql::split_script(script);
  if (statements.empty()) {
    throw UsageError{R"(give a statement, such as: sandglass sql 'SELECT * FROM "things"')"};
  }
  DynamoDbClient server = connect(arguments);
  std::size_t done = 0;
  try {
    for (; done < statements.size(); ++done) run_statement(arguments, server, statements[done]);
  } catch (const std::runtime_error& error) {
    if (done == 0) throw;
    throw std::runtime_error{concat("stopped at statement ", done + 1, " of ", statements.size(),
                                    ", after running those before it: ", error.what())};
  }
  return 0;
}

}  // namespace

std::vector<Command> sql_commands() {
  return {{"sql", "Run PartiQL, and print all the items that it gives",
           with_one_sandbox_options(
               {{"statement", Option::Kind::OptionalOperand,
                 "One or more, with semicolons between (default: standard input)", "STATEMENT"}}),
           run_script}};
}

}  // namespace sandglass::cli
