// Ray-sphere distances. A miss is negative or NaN. For a ray that leaves the sphere, the root at its origin is
// dropped exactly, so there is no epsilon.
#include "geometry/ray.cl"
#include "shared/geometry_records.h"

typedef struct {
  Float middle;  // the distance to the ray's point nearest the centre
  Float half_chord_squared;
} Chord;

// Measured from that nearest point, which stays accurate for small spheres far away.
INLINE Chord sphere_chord(Ray ray, Vec3 center, Float radius) {
  const Vec3 to_center = sub(center, ray.origin);
  const Float middle = dot3(to_center, ray.direction);
  const Vec3 miss = add_scaled(to_center, ray.direction, -middle);
  return (Chord){middle, dot_plus(miss, negate(miss), radius * radius)};
}

INLINE Float chord_distance(Chord chord, Mask leaves) {
  const Float onward = with_sign_of(root(chord.half_chord_squared), chord.middle), far_root = chord.middle + onward;
  return leaves ? far_root : nearer(chord.middle - onward, far_root);
}

// Along the ray the sphere is t^2 - 2 b t + c = 0. Both roots are taken in the form that does not cancel.
INLINE Float huge_sphere_distance(Ray ray, Vec3 center, Float power, Mask leaves) {
  const Float b = dot_plus(center, ray.direction, -dot3(ray.origin, ray.direction));
  const Float c = dot_plus(center, scale(ray.origin, -2.0f), power) + length_squared(ray.origin);
  const Float far_root = b + with_sign_of(root(b * b - c), b);
  return leaves ? far_root : nearer(divide(c, far_root), far_root);
}
