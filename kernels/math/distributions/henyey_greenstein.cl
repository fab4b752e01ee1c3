// Henyey and Greenstein's phase function about the z axis, whose mean cosine is g.
#include "math/vector.cl"

INLINE Float henyey_greenstein_pdf(Float g, Float cosine) {
  // That is 1 + g^2 - 2 g cos, as a sum of two parts that cannot cancel.
  const Float distance_squared = square(1.0f - absolute(g)) + 2.0f * maximum(absolute(g) - g * cosine, 0.0f);
  return divide((1.0f - square(g)) * (0.25f / PI), distance_squared * root(distance_squared));
}

// The inverse of its distribution, in a form that does not divide by g.
INLINE Vec3 sample_henyey_greenstein(Float g, Vec2 u) {
  const Float even = 2.0f * u.x - 1.0f, shifted = divide(even + g, 1.0f + g * even);
  const Float cosine = shifted + 0.5f * g * (1.0f - square(shifted)), sine = safe_root(1.0f - square(cosine));
  const Vec2 around = unit_circle(u.y);
  return vec3(sine * around.x, sine * around.y, cosine);
}
