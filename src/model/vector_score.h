#pragma once

#include <span>
#include <vector>

#include "model/table_definition.h"

namespace sandglass {

// Scores vectors against one that is searched for, with the widest vector instructions that help
// and that the processor has. Only for a dot product is a higher score closer.
class VectorScorer {
 public:
  VectorScorer(Distance distance, std::span<const float> wanted);

  // `floats` has as many as the wanted vector, at any address. Meanwhile as many bytes at `coming`
  // are fetched into the cache.
  double score(const char* floats, const char* coming) const;

 private:
  Distance distance_;
  std::vector<double> wanted_;
  double wanted_squares_ = 0;
};

}  // namespace sandglass
