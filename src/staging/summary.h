// What `raykiln info` says of an input.
#pragma once

#include "staging/load.h"
#include "staging/particles/columns.h"

namespace raykiln {

struct ColumnSummary {
  std::string name;
  Interval range;                   // empty unless it has finite numbers
  std::vector<std::string> labels;  // in numeric order
};

struct Summary {
  Scene first_frame;  // without the outlines of cells
  uint32_t frames = 1;
  std::vector<ColumnSummary> columns;  // over the first frames of all particle files
};

Summary summarize(const std::filesystem::path& input, const LoadOptions& options);

}  // namespace raykiln
