// What the colours mean, as SVG.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "formats/options/colormap.h"
#include "staging/particles/columns.h"

namespace raykiln {

// An upright bar, labelled at its ends and at round numbers between them.
std::string colorbar_svg(const std::string& title, const Colormap& colormap, Interval range);

std::string swatches_svg(const std::string& title, const std::vector<std::pair<std::string, Srgb>>& swatches);

}  // namespace raykiln
