// Directions whose density is in proportion to exp(lobe.direction): von Mises and Fisher's distribution.
#include "math/vector.cl"

INLINE Vec3 sample_von_mises(Vec3 lobe, Vec2 u) {
  const Float sharpness = root(length_squared(lobe)), per_sharpness = divide(1.0f, sharpness);
  const Float drop = -logarithm(1.0f - u.x * (1.0f - exponential(-2.0f * sharpness))) * per_sharpness;
  const Float sine = safe_root(drop * (2.0f - drop));
  const Vec2 around = unit_circle(u.y);
  const Vec3 about_axis = vec3(sine * around.x, sine * around.y, 1.0f - drop);
  return unit(out_of_basis(basis_about(scale(lobe, per_sharpness)), about_axis));
}
