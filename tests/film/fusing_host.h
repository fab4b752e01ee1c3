#pragma once

#include "core/transform.h"

namespace raykiln::test {

// What is left of `point` after a way there and back: nothing but rounding errors, and so the first thing to change.
[[gnu::always_inline]] inline Vec3 round_trip_error(const Transform& transform, Vec3 point) {
  return inverse(transform).point(transform.point(point)) - point;
}

// The same, optimised for a processor that can fuse multiply-adds.
Vec3 round_trip_error_on_fusing_host(const Transform& transform, const Vec3& point);

}  // namespace raykiln::test
