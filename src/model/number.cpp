#include "model/number.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <limits>

#include "base/text.h"
#include "model/error.h"

namespace sandglass {
namespace {

bool take_minus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

void require_exponent(std::int64_t exponent) {
  if (exponent > Number::kMaxExponent) {
    throw validation_error(
        "Number overflow. Attempting to store a number with magnitude larger than supported range");
  }
  if (exponent < Number::kMinExponent) {
    throw validation_error(
        "Number underflow. Attempting to store a number with magnitude smaller than supported "
        "range");
  }
}

// Far out of range, yet safe to add a length to.
constexpr std::int64_t kHugePower = std::int64_t{1} << 40;

}  // namespace

Number::Number(std::int64_t value) : Number{parse(std::to_string(value))} {}

Number::Number(bool negative, std::string_view digits, std::int64_t exponent) {
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string_view::npos) return;
  digits = digits.substr(first, digits.find_last_not_of('0') + 1 - first);
  exponent -= static_cast<std::int64_t>(first);

  require_exponent(exponent);
  if (digits.size() > kMaxDigits) {
    throw validation_error("Attempting to store more than 38 significant digits in a Number");
  }
  digits_ = digits;
  exponent_ = static_cast<std::int16_t>(exponent);
  negative_ = negative;
}

Number Number::parse(std::string_view text) {
  std::string_view rest = text;
  const bool negative = take_minus(rest);
  const std::string_view whole = take_digits(rest);
  std::string_view fraction;
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    fraction = take_digits(rest);
  }
  std::optional<std::int64_t> power = 0;
  bool negative_power = false;
  if (rest.starts_with('e') || rest.starts_with('E')) {
    rest.remove_prefix(1);
    negative_power = take_minus(rest);
    power = parse_integer(take_digits(rest));
  }
  if (!rest.empty() || (whole.empty() && fraction.empty()) || !power) {
    throw validation_error(concat("The parameter cannot be converted to a numeric value: ", text));
  }
  const std::int64_t shift = std::min(*power, kHugePower) * (negative_power ? -1 : 1);
  const std::int64_t exponent = static_cast<std::int64_t>(whole.size()) + shift;
  Number number = fraction.empty() ? Number{negative, whole, exponent}
                                   : Number{negative, concat(whole, fraction), exponent};
  // Zero must be written with a power that 1 could have.
  if (number.is_zero()) require_exponent(shift + 1);
  return number;
}

std::string Number::to_string() const {
  if (is_zero()) return "0";
  std::string text = negative_ ? "-" : "";
  if (exponent_ <= 0) {
    return text.append("0.").append(static_cast<std::size_t>(-exponent_), '0').append(digits_);
  }
  const auto whole = static_cast<std::size_t>(exponent_);
  if (whole >= digits_.size()) return text.append(digits_).append(whole - digits_.size(), '0');
  return text.append(digits_, 0, whole).append(1, '.').append(digits_, whole);
}

double Number::to_double() const {
  // It is written as `0.DIGITSe-129`.
  std::array<char, kMaxDigits + 8> text{'0', '.'};
  char* end = std::ranges::copy(digits_, text.data() + 2).out;
  *end++ = 'e';
  end = std::to_chars(end, text.data() + text.size(), exponent_).ptr;
  double magnitude = 0;
  // Apple's standard library has no from_chars for a double.
  fast_float::from_chars(text.data(), end, magnitude);
  return negative_ ? -magnitude : magnitude;
}

std::optional<std::int64_t> Number::scaled(int scale) const {
  const int places = exponent_ + scale;
  if (is_zero() || places <= 0) return 0;
  if (places > std::numeric_limits<std::int64_t>::digits10) return std::nullopt;
  std::int64_t value = 0;
  for (std::size_t i = 0; i < static_cast<std::size_t>(places); ++i) {
    value = value * 10 + (i < digits_.size() ? digits_[i] - '0' : 0);
  }
  return negative_ ? -value : value;
}

Number Number::operator-() const {
  Number negated = *this;
  negated.negative_ = !negative_ && !is_zero();
  return negated;
}

std::strong_ordering Number::operator<=>(const Number& other) const {
  const auto sign = [](const Number& n) { return n.negative_ ? -1 : int{!n.is_zero()}; };
  if (sign(*this) != sign(other)) return sign(*this) <=> sign(other);
  const auto magnitude =
      exponent_ != other.exponent_ ? exponent_ <=> other.exponent_ : digits_ <=> other.digits_;
  return negative_ ? 0 <=> magnitude : magnitude;
}

}  // namespace sandglass
