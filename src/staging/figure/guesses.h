// What was made of a particle file without being told, for a user to check.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "staging/figure/figure.h"

namespace raykiln {

struct ElementSummary {
  std::string symbol;  // or the name of a site that is no element
  uint64_t count = 0;
  double radius = 0;  // the largest that one is drawn with, in the file's units
};

struct ParticleGuesses {
  // Counts add up over several files. The rest are those of the first that has one.
  void add(const ParticleFrame& frame, const Figure& figure);

  std::vector<ElementSummary> elements;  // of the selected particles, sorted by symbol
  uint64_t bonds = 0;                    // as stated, or else as found
  std::optional<UnitCell> cell;
  std::string frame_column, topology;
};

}  // namespace raykiln
