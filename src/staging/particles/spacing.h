#pragma once

#include <functional>
#include <optional>

#include "core/vector.h"

namespace raykiln {

// The median distance from a point to its nearest neighbour, over a fixed sample. Points in the same place are not
// neighbours, and it is empty where there are none.
std::optional<double> typical_spacing(size_t count, const std::function<Vec3(size_t)>& point_at);

}  // namespace raykiln
