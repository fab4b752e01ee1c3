// The normals of a GGX surface that are visible from a direction. The surface's own normal is the z axis.
#include "math/vector.cl"
#include "shared/material_records.h"

typedef struct {
  Vec3 view;  // above the surface
  Float alpha;
  Float visibility;  // the masking term of the view, over its cosine
} Ggx;

// Smith's masking term over the cosine, which stays finite at grazing angles.
INLINE Float masking_over_cosine(Float alpha, Float cosine) {
  return divide(2.0f, cosine + root(lerp(square(cosine), 1.0f, square(alpha))));
}

INLINE Ggx ggx_seen_from(Vec3 view, Float roughness) {
  const Float alpha = maximum(square(roughness), MIN_GGX_ALPHA);
  return (Ggx){view, alpha, masking_over_cosine(alpha, view.z)};
}

// The share of light in a direction, on either side, that other microfacets let pass.
INLINE Float ggx_masking(Ggx ggx, Vec3 direction) {
  return absolute(direction.z) * masking_over_cosine(ggx.alpha, absolute(direction.z));
}

// Stretched to alpha = 1, visible normals are the halfway vectors to a spherical cap (Dupuy and Benyoub 2023).
INLINE Vec3 sample_ggx(Ggx ggx, Vec2 u) {
  const Vec3 view = unit(vec3(ggx.view.x * ggx.alpha, ggx.view.y * ggx.alpha, ggx.view.z));
  const Float drop = u.x * (1.0f + view.z), sine = safe_root(drop * (2.0f - drop));
  const Vec2 around = unit_circle(u.y);
  const Vec3 halfway = add(view, vec3(sine * around.x, sine * around.y, 1.0f - drop));
  return unit(vec3(halfway.x * ggx.alpha, halfway.y * ggx.alpha, maximum(halfway.z, 1e-12f)));
}

// The density of normals times the view's visibility. Times the cosine between view and normal, it is the pdf.
INLINE Float ggx_visible_density(Ggx ggx, Vec3 normal) {
  const Float alpha_squared = square(ggx.alpha);
  const Float spread = square(normal.x) + square(normal.y) + alpha_squared * square(normal.z);
  return divide(alpha_squared * ggx.visibility, PI * square(spread));
}

INLINE Float ggx_pdf(Ggx ggx, Vec3 normal) {
  return normal.z > 0.0f ? ggx_visible_density(ggx, normal) * maximum(dot3(ggx.view, normal), 0.0f) : (Float)0.0f;
}

// Of the direction that the view is mirrored into by a sampled normal.
INLINE Float ggx_reflection_pdf(Ggx ggx, Vec3 normal) { return 0.25f * ggx_visible_density(ggx, normal); }
