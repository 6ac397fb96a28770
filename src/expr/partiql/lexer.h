#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.h"

namespace sandglass::expr::partiql {

// Where a token is, in characters from 1.
struct Position {
  std::size_t line = 1;
  std::size_t column = 1;
  std::size_t length = 0;

  // As errors end: ` at 1:8:5`.
  std::string suffix() const;
};

struct Token {
  enum class Kind : std::uint8_t { Name, QuotedName, Keyword, String, Number, Symbol, End };

  Kind kind = Kind::End;
  // Without quotes. A keyword is in lower case.
  std::string text;
  Position position;
};

// Drops comments. The last token is End.
std::vector<Token> tokenize(std::string_view statement);

// The statements between a script's semicolons, each from its first token to its last, and none
// empty. It throws what `tokenize` would.
std::vector<std::string_view> split_script(std::string_view script);

// The error for a statement that cannot be parsed.
ApiError malformed(std::string_view detail);

}  // namespace sandglass::expr::partiql
