// Finds the solids that a camera or a lamp is in.
#pragma once

#include "render/learning/workbench.h"

namespace raykiln {

// As the kernels list them. It takes a kernel of its own, which only points near a solid need.
using MediaList = std::array<uint32_t, 2>;
MediaList media_round_camera(Workbench& bench);
std::vector<MediaList> media_round_lamps(Workbench& bench);

}  // namespace raykiln
