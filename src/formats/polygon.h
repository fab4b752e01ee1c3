// Cutting polygons into triangles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/vector.h"

namespace raykiln {

// Appends n - 2 triangles that fill the outline of a polygon of n >= 3 corners and wind as it does. `corners` are
// indices into `positions`; the triangles hold places in `corners`, from 0 to n - 1, so that callers can carry any
// attribute of a corner along. A polygon that crosses itself gets the right count too.
void triangulate(std::span<const Vec3f> positions, std::span<const uint32_t> corners,
                 std::vector<std::array<uint32_t, 3>>& triangles);

// Appends the triangles of a strip of vertex indices, all wound as the first.
void append_strip(std::span<const uint32_t> strip, std::vector<std::array<uint32_t, 3>>& triangles);

// Twice the area, along the normal. It is well defined for concave and warped polygons.
Vec3 area_vector(std::span<const Vec3f> positions, std::span<const uint32_t> corners);

}  // namespace raykiln
