// What `raykiln info` says of an input.
#pragma once

#include "staging/load.h"
#include "staging/particles/columns.h"
#include "staging/particles/guesses.h"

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
  Scene first_frame;  // without the outlines of cells, and without what is made of files of grids
  Box bounds;         // with those grids
  uint32_t frames = 1;
  std::vector<ColumnSummary> columns;  // over the first frames of all particle files
  ParticleGuesses guesses;             // likewise
  std::vector<GridSummary> grids;      // all in those files, and those of the media
  std::vector<std::string> variants;   // of the models' materials
};

Summary summarize(const std::filesystem::path& input, const LoadOptions& options);

}  // namespace raykiln
