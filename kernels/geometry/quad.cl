#include "geometry/ray.cl"
#include "shared/geometry_records.h"

// Negative or NaN for a miss.
INLINE Float quad_distance(Ray ray, QuadRecord quad, Mask leaves) {
  const Vec3 normal = broadcast(quad.normal);
  const Float distance = divide(dot_plus(normal, ray.origin, -quad.height), -dot3(normal, ray.direction));
  const Vec3 point = add_scaled(ray.origin, ray.direction, distance);
  const Float u = dot_plus(broadcast(quad.u_axis), point, quad.u_offset);
  const Float v = dot_plus(broadcast(quad.v_axis), point, quad.v_offset);
  // Overlapping by a few ulps closes the seams between quads.
  const Mask inside = maximum(absolute(u), absolute(v)) <= 1.0f + 8.0f * ULP;
  return (inside & !leaves) ? distance : (Float)(-1.0f);
}
