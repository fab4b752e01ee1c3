// What the colours mean.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "formats/options/colormap.h"
#include "staging/particles/columns.h"

namespace raykiln {

// Either an upright bar, or a list of swatches.
struct Legend {
  static constexpr size_t most_swatches = 64;

  std::string title;
  std::vector<Srgb> bar;                              // from the bottom up
  std::vector<std::pair<double, std::string>> ticks;  // from 0 at the bottom to 1
  std::vector<std::pair<std::string, Srgb>> swatches;
  size_t omitted = 0;        // further swatches
  bool is_asked_for = true;  // a user chose what the colours stand for
};

// Labelled at its ends and at round numbers between them.
Legend bar_legend(const std::string& title, const Colormap& colormap, Interval range);

std::string legend_svg(const Legend& legend);

}  // namespace raykiln
