#include "expr/partiql/lexer.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <tuple>
#include <utility>

#include "base/ascii.h"
#include "base/text.h"
#include "expr/partiql/keywords.h"

namespace sandglass::expr::partiql {
namespace {

constexpr auto kPairs = std::to_array<std::string_view>({"<<", ">>", "<>", "<=", ">=", "!=", "||"});
constexpr std::string_view kSymbols = "()[]{},.:;?*/%+-=<>";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$';
}

// AWS gives no detail for text that does not divide into tokens.
[[noreturn]] void fail() { throw malformed(""); }

class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_{text} {}

  Token next() {
    skip_blanks();
    Token token{.position = here_};
    const std::size_t start = characters_;
    if (!rest_.empty()) std::tie(token.kind, token.text) = read();
    token.position.length = characters_ - start;
    return token;
  }

  // Passes blanks and comments, and gives what is left.
  std::string_view skip_to_token() {
    skip_blanks();
    return rest_;
  }

  // What follows the last token.
  std::string_view rest() const { return rest_; }

 private:
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string_view take(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    for (const char c : taken) {
      const bool continues_character = (static_cast<unsigned char>(c) & 0xc0U) == 0x80U;
      if (continues_character) continue;
      ++characters_;
      ++here_.column;
      if (c == '\n') here_ = {.line = here_.line + 1};
    }
    return taken;
  }

  std::string_view take_while(bool (*wanted)(char)) {
    return take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, wanted) - rest_.begin()));
  }

  void skip_blanks() {
    for (take_while(is_space); rest_.starts_with("--") || rest_.starts_with("/*");
         take_while(is_space)) {
      if (peek() == '-') {
        take(rest_.find_first_of("\r\n"));
        continue;
      }
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) fail();
      take(end + 2);
    }
  }

  std::pair<Token::Kind, std::string> read() {
    using enum Token::Kind;
    if (peek() == '\'') return {String, quoted()};
    if (peek() == '"') return {QuotedName, quoted()};
    if (peek() == '`') throw validation_error("DynamoDB does not support Ion literals");
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return {Number, number()};
    if (is_name_character(peek())) {
      const std::string_view word = take_while(is_name_character);
      std::string lowered = lower_case(word);
      if (is_keyword(lowered)) return {Keyword, std::move(lowered)};
      return {Name, std::string{word}};
    }
    const bool is_pair = std::ranges::find(kPairs, rest_.substr(0, 2)) != kPairs.end();
    if (!is_pair && kSymbols.find(peek()) == std::string_view::npos) fail();
    const std::string_view symbol = take(is_pair ? 2 : 1);
    return {Symbol, std::string{symbol == "!=" ? "<>" : symbol}};
  }

  // A doubled quote stands for one.
  std::string quoted() {
    const char quote = take(1).front();
    std::string content;
    while (true) {
      const std::size_t end = rest_.find(quote);
      if (end == std::string_view::npos) fail();
      content += take(end);
      take(1);
      if (peek() != quote) return content;
      content += take(1);
    }
  }

  // AWS needs the exponent, and the scale that it leaves, to fit in 32 bits.
  std::string number() {
    std::string text{take_while(is_digit)};
    std::string_view fraction;
    if (peek() == '.') {
      text += take(1);
      fraction = take_while(is_digit);
      text += fraction;
    }
    if (peek() != 'e' && peek() != 'E') return text;
    take(1);
    const bool negative = peek() == '-';
    if (negative || peek() == '+') take(1);
    const std::optional<std::int64_t> power = parse_integer(take_while(is_digit));
    if (!power || !std::in_range<std::int32_t>(*power)) fail();
    const std::int64_t exponent = negative ? -*power : *power;
    if (!std::in_range<std::int32_t>(std::ssize(fraction) - exponent)) fail();
    return concat(text, 'e', exponent);
  }

  std::string_view rest_;
  Position here_;
  std::size_t characters_ = 0;
};

}  // namespace

std::string Position::suffix() const { return concat(" at ", line, ':', column, ':', length); }

std::vector<Token> tokenize(std::string_view statement) {
  Lexer lexer{statement};
  std::vector<Token> tokens{lexer.next()};
  while (tokens.back().kind != Token::Kind::End) tokens.push_back(lexer.next());
  return tokens;
}

std::vector<std::string_view> split_script(std::string_view script) {
  std::vector<std::string_view> statements;
  Lexer lexer{script};
  while (true) {
    const std::string_view start = lexer.skip_to_token();
    std::size_t length = 0;
    Token token = lexer.next();
    while (token.kind != Token::Kind::End &&
           (token.kind != Token::Kind::Symbol || token.text != ";")) {
      length = start.size() - lexer.rest().size();
      token = lexer.next();
    }
    if (length > 0) statements.push_back(start.substr(0, length));
    if (token.kind == Token::Kind::End) return statements;
  }
}

ApiError malformed(std::string_view detail) {
  return validation_error(concat("Statement wasn't well formed, can't be processed: ", detail));
}

}  // namespace sandglass::expr::partiql
