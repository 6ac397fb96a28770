#pragma once

#include <span>
#include <vector>

#include "model/table_definition.h"

namespace sandglass {

double squared_length(std::span<const float> vector);

// Scores vectors against one that is searched for, with the widest vector instructions that help
// and that the processor has. Only for a dot product is a higher score closer.
class VectorScorer {
 public:
  VectorScorer(Distance distance, std::span<const float> wanted);

  // `floats` has as many as the wanted vector, at any address, and `squares` is their
  // `squared_length`. It is quickest for vectors that lie one after another.
  double score(const char* floats, double squares) const;

 private:
  Distance distance_;
  std::vector<double> wanted_;
  double wanted_squares_;
};

}  // namespace sandglass
