// Finds the solids that a camera or a lamp is in.
#pragma once

#include "render/learning/workbench.h"

namespace raykiln {

// The media round a point, as the kernels list them.
using MediaList = std::array<uint32_t, 2>;

// These compile a kernel of their own, but only for points near a solid, or where surfaces state their media.
MediaList media_round_camera(Workbench& bench);
std::vector<MediaList> media_round_lamps(Workbench& bench);

}  // namespace raykiln
