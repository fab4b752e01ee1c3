// Finds the solids that a camera or a lamp is in.
#pragma once

#include "render/learning/workbench.h"

namespace raykiln {

// As the kernels list them. It takes a kernel of its own, which only points near a solid need.
using MediaList = std::array<uint32_t, 2>;
std::vector<MediaList> media_round(Workbench& bench, const std::vector<Vec3>& points);

}  // namespace raykiln
