#include "model/vector_score.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/processor.h"

namespace sandglass {
namespace {

// Sums are in double precision, where no sum of products of floats can overflow. They are made in
// this many lanes whatever the instructions, so that the choice of those changes no score.
constexpr std::size_t kLanes = 16;

// The processor's own prefetching stops at each page.
constexpr std::size_t kBytesAhead = 2048;

enum class Term : std::uint8_t { Product, SquaredGap };

// Compilers turn the loop over the lanes into vector instructions.
template <Term kTerm>
[[gnu::always_inline]] inline double sum(std::span<const double> wanted, const char* floats) {
  const auto term = [&](std::size_t at) __attribute__((always_inline)) {
    float stored = 0;
    std::memcpy(&stored, floats + (at * sizeof(float)), sizeof(float));
    const double gap = wanted[at] - double{stored};
    return kTerm == Term::SquaredGap ? gap * gap : wanted[at] * double{stored};
  };
  std::array<double, kLanes> lanes{};
  std::size_t first = 0;
  for (; first + kLanes <= wanted.size(); first += kLanes) {
    __builtin_prefetch(floats + (first * sizeof(float)) + kBytesAhead);
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += term(first + lane);
  }
  double total = 0;
  for (const double lane : lanes) total += lane;
  for (; first < wanted.size(); ++first) total += term(first);
  return total;
}

template <Term kTerm>
SANDGLASS_WIDE_VECTORS double sum_wide(std::span<const double> wanted, const char* floats) {
  return sum<kTerm>(wanted, floats);
}

template <Term kTerm>
double sum_quickest(std::span<const double> wanted, const char* floats) {
  static const bool is_wide = has_wide_vectors();
  return is_wide ? sum_wide<kTerm>(wanted, floats) : sum<kTerm>(wanted, floats);
}

}  // namespace

double squared_length(std::span<const float> vector) {
  return sum_quickest<Term::Product>(std::vector<double>{vector.begin(), vector.end()},
                                     reinterpret_cast<const char*>(vector.data()));
}

VectorScorer::VectorScorer(Distance distance, std::span<const float> wanted)
    : distance_{distance},
      wanted_{wanted.begin(), wanted.end()},
      wanted_squares_{squared_length(wanted)} {}

double VectorScorer::score(const char* floats, double squares) const {
  if (distance_ == Distance::Euclidean) {
    return std::sqrt(sum_quickest<Term::SquaredGap>(wanted_, floats));
  }
  const double product = sum_quickest<Term::Product>(wanted_, floats);
  if (distance_ == Distance::DotProduct) return product;
  const double lengths = std::sqrt(wanted_squares_ * squares);
  // A zero vector has no direction, and counts as at a right angle to every other.
  return lengths > 0 ? std::clamp(1 - (product / lengths), 0.0, 2.0) : 1;
}

}  // namespace sandglass
