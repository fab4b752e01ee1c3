// Directions in proportion to their cosine with the z axis of a Basis, in that basis.
#include "math/vector.cl"

INLINE Vec3 sample_cosine(Vec2 u) {
  const Float radius = root(u.x);
  const Vec2 around = unit_circle(u.y);
  return vec3(radius * around.x, radius * around.y, root(1.0f - u.x));
}

INLINE Float cosine_pdf(Vec3 direction) { return maximum(direction.z, 0.0f) * (1.0f / PI); }
