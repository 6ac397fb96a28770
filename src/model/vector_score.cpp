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

struct Sums {
  // Of products or, for a Euclidean distance, of squared differences.
  double main = 0;
  // Of the stored vector's squares, for a cosine.
  double squares = 0;
};

// Compilers turn each loop over the lanes into vector instructions.
template <Distance kDistance>
[[gnu::always_inline]] inline Sums sum(std::span<const double> wanted, const char* floats,
                                       const char* coming) {
  std::array<double, kLanes> main{};
  std::array<double, kLanes> squares{};
  const auto add = [&](std::size_t first, std::size_t lane) __attribute__((always_inline)) {
    float stored = 0;
    std::memcpy(&stored, floats + ((first + lane) * sizeof(float)), sizeof(float));
    const double value = stored;
    const double gap = wanted[first + lane] - value;
    main[lane] += kDistance == Distance::Euclidean ? gap * gap : wanted[first + lane] * value;
    if (kDistance == Distance::Cosine) squares[lane] += value * value;
  };
  std::size_t first = 0;
  for (; first + kLanes <= wanted.size(); first += kLanes) {
    __builtin_prefetch(coming + (first * sizeof(float)));
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kLanes; ++lane) add(first, lane);
  }
  Sums sums;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    sums = {sums.main + main[lane], sums.squares + squares[lane]};
  }
  for (main[0] = squares[0] = 0; first < wanted.size(); ++first) add(first, 0);
  return {sums.main + main[0], sums.squares + squares[0]};
}

template <Distance kDistance>
SANDGLASS_WIDE_VECTORS Sums sum_wide(std::span<const double> wanted, const char* floats,
                                     const char* coming) {
  return sum<kDistance>(wanted, floats, coming);
}

template <Distance kDistance>
Sums sum_quickest(std::span<const double> wanted, const char* floats, const char* coming) {
  static const bool is_wide = has_wide_vectors();
  return is_wide ? sum_wide<kDistance>(wanted, floats, coming)
                 : sum<kDistance>(wanted, floats, coming);
}

}  // namespace

VectorScorer::VectorScorer(Distance distance, std::span<const float> wanted)
    : distance_{distance}, wanted_{wanted.begin(), wanted.end()} {
  const auto* own = reinterpret_cast<const char*>(wanted.data());
  wanted_squares_ = sum_quickest<Distance::Cosine>(wanted_, own, own).squares;
}

double VectorScorer::score(const char* floats, const char* coming) const {
  using enum Distance;
  if (distance_ == DotProduct) return sum_quickest<DotProduct>(wanted_, floats, coming).main;
  if (distance_ == Euclidean)
    return std::sqrt(sum_quickest<Euclidean>(wanted_, floats, coming).main);
  const Sums sums = sum_quickest<Cosine>(wanted_, floats, coming);
  const double lengths = std::sqrt(wanted_squares_ * sums.squares);
  // A zero vector has no direction, and counts as at a right angle to every other.
  return lengths > 0 ? std::clamp(1 - (sums.main / lengths), 0.0, 2.0) : 1;
}

}  // namespace sandglass
