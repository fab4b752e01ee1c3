// A box in two vector registers, for the builder's inner loops.
#pragma once

#include <cstdint>
#include <cstring>

#include "core/vector.h"

namespace raykiln::bvh {

// The fourth lane is unused.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

inline Float4 to_float4(Vec3f v) { return Float4{v.x, v.y, v.z, v.z}; }
inline Float4 lane_min(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 lane_max(Float4 a, Float4 b) { return a > b ? a : b; }

// Starts empty.
struct Bounds {
  Float4 lower = Float4{} + float(infinity), upper = Float4{} - float(infinity);

  Bounds() = default;
  Bounds(Float4 lowest, Float4 highest) : lower(lowest), upper(highest) {}
  // Two overlapping loads are much faster than six single ones.
  Bounds(const Boxf& box) {
    const char* bytes = reinterpret_cast<const char*>(&box);
    std::memcpy(&lower, bytes, sizeof lower);
    std::memcpy(&upper, bytes + sizeof box - sizeof upper, sizeof upper);
    upper = Float4{upper[1], upper[2], upper[3], upper[3]};
  }
  Boxf box() const { return {{lower[0], lower[1], lower[2]}, {upper[0], upper[1], upper[2]}}; }

  void extend(Float4 point) { extend({point, point}); }
  void extend(const Bounds& other) { *this = *this | other; }
  bool empty() const { return lower[0] > upper[0] || lower[1] > upper[1] || lower[2] > upper[2]; }
  Float4 center() const { return (lower + upper) * 0.5F; }
  // Half the surface area, and 0 when empty.
  float area() const {
    const Float4 size = lane_max(upper - lower, Float4{});
    return size[0] * size[1] + size[2] * (size[0] + size[1]);
  }

  friend Bounds operator|(const Bounds& a, const Bounds& b) {
    return {lane_min(a.lower, b.lower), lane_max(a.upper, b.upper)};
  }
  friend Bounds operator&(const Bounds& a, const Bounds& b) {
    return {lane_max(a.lower, b.lower), lane_min(a.upper, b.upper)};
  }
};

}  // namespace raykiln::bvh
