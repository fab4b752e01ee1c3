// GGX microfacets. math/distributions/facets.cl explains the arguments.
#include "math/vector.cl"

INLINE Float ggx_masking_over_cosine(Float cosine, Float spread_squared) {
  return divide(2.0f, cosine + root(square(cosine) + spread_squared));
}

INLINE Float ggx_density(Float alpha_squared, Float sine_squared, Float cosine, Float factor) {
  return divide(alpha_squared * factor, PI * square(sine_squared + alpha_squared * square(cosine)));
}

// At alpha = 1, visible normals are the halfway vectors to a spherical cap (Dupuy and Benyoub 2023).
INLINE Vec3 sample_unit_ggx(Vec3 view, Vec2 u) {
  const Float drop = u.x * (1.0f + view.z), sine = safe_root(drop * (2.0f - drop));
  const Vec2 around = unit_circle(u.y);
  return add(view, vec3(sine * around.x, sine * around.y, 1.0f - drop));
}
