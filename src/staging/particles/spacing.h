#pragma once

#include <optional>
#include <vector>

#include "core/vector.h"

namespace raykiln {

// The median distance from a point to its nearest neighbour, over a fixed sample. Points in the same place are not
// neighbours, and it is empty where there are none.
std::optional<double> typical_spacing(const std::vector<Vec3f>& points);

}  // namespace raykiln
