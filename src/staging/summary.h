// What `raykiln info` says of an input.
#pragma once

#include "staging/figure/guesses.h"
#include "staging/load.h"
#include "staging/particles/columns.h"

namespace raykiln {

struct ColumnSummary {
  std::string name;
  Interval range;                   // as the file writes its ends; empty unless it has finite numbers
  std::vector<std::string> labels;  // in numeric order
};

struct GridSummary {
  std::string name;
  Cell size;
  float low, high;
};

struct Summary {
  Scene first_frame;  // with particles as their files list them, and without what is made of files of grids
  Box bounds;         // with those grids
  uint32_t frames = 1;
  std::vector<ColumnSummary> columns;   // over the first frames of all particle files
  ParticleGuesses guesses;              // likewise
  std::vector<GridSummary> grids;       // all in those files, and those of the media
  std::vector<std::string> animations;  // of the models, with or without names
  std::vector<std::string> variants;    // of the models' materials
};

Summary summarize(const std::filesystem::path& input, const LoadOptions& options);

}  // namespace raykiln
