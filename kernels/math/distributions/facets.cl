// The normals of a rough surface that are visible from a direction. The surface's own normal is the z axis.
//
// Each distribution is that of alpha = 1, stretched. It gives Smith's masking term over the cosine, which stays finite
// at grazing angles, from the spread of the slopes along a direction times its sine; and the density of a normal times
// a factor, from its sine and cosine as they are where the stretch is the same all round.
#include "math/distributions/beckmann.cl"
#include "math/distributions/ggx.cl"
#include "shared/material_records.h"

typedef struct {
  Float alpha, alpha_across;  // along the grain, and at right angles to it
  Vec2 grain;
  Mask is_beckmann;
} Finish;

typedef struct {
  Finish finish;
  Vec3 view;         // above the surface
  Float visibility;  // the masking term of the view, over its cosine
} Facets;

INLINE Float alpha_of(Float roughness) { return maximum(square(roughness), MIN_ALPHA); }

INLINE Finish even_finish(Float roughness) {
  return (Finish){alpha_of(roughness), alpha_of(roughness), {1.0f, 0.0f}, NO_LANES};
}

INLINE Finish choose_finish(Mask mask, Finish a, Finish b) {
  return (Finish){mask ? a.alpha : b.alpha,
                  mask ? a.alpha_across : b.alpha_across,
                  {mask ? a.grain.x : b.grain.x, mask ? a.grain.y : b.grain.y},
                  (mask & a.is_beckmann) | (!mask & b.is_beckmann)};
}

// It reflects in the line that halves the angle from x to the grain, and so is its own inverse.
INLINE Vec3 swap_x_and_grain(Finish finish, Vec3 v) {
  return vec3(finish.grain.x * v.x + finish.grain.y * v.y, finish.grain.y * v.x - finish.grain.x * v.y, v.z);
}

// Swapping x and the grain before and after would do too, but NVIDIA's compiler then never finishes.
INLINE Vec3 stretched(Finish finish, Vec3 v) {
  if (!HAS_ANISOTROPY) return vec3(v.x * finish.alpha, v.y * finish.alpha, v.z);
  const Float further = (finish.alpha - finish.alpha_across) * (finish.grain.x * v.x + finish.grain.y * v.y);
  return vec3(v.x * finish.alpha_across + further * finish.grain.x,
              v.y * finish.alpha_across + further * finish.grain.y, v.z);
}

#define BY_DISTRIBUTION(finish, beckmann, ggx) \
  (HAS_BECKMANN && any_lane((finish).is_beckmann) ? ((finish).is_beckmann ? (beckmann) : (ggx)) : (ggx))

INLINE Float masking_over_cosine(Finish finish, Vec3 direction) {
  const Vec3 v = stretched(finish, direction);
  const Float cosine = absolute(direction.z);
  const Float spread_squared =
      HAS_ANISOTROPY ? square(v.x) + square(v.y) : (1.0f - square(cosine)) * square(finish.alpha);
  return BY_DISTRIBUTION(finish, beckmann_masking_over_cosine(cosine, spread_squared),
                         ggx_masking_over_cosine(cosine, spread_squared));
}

INLINE Facets facets_seen_from(Vec3 view, Finish finish) {
  return (Facets){finish, view, masking_over_cosine(finish, view)};
}

// The share of light in a direction, on either side, that other microfacets let pass.
INLINE Float facets_masking(Facets facets, Vec3 direction) {
  return absolute(direction.z) * masking_over_cosine(facets.finish, direction);
}

INLINE Vec3 sample_facet(Facets facets, Vec2 u) {
  const Finish finish = facets.finish;
  const Vec3 view = unit(stretched(finish, facets.view));
  Vec3 normal = sample_unit_ggx(view, u);
  if (HAS_BECKMANN && any_lane(finish.is_beckmann))
    normal = choose(finish.is_beckmann, sample_unit_beckmann(view, u), normal);
  normal.z = maximum(normal.z, 1e-12f);
  return unit(stretched(finish, normal));
}

// The density of normals times the view's visibility. Times the cosine between view and normal, it is the pdf.
INLINE Float visible_density(Facets facets, Vec3 normal) {
  const Finish finish = facets.finish;
  Float alpha_squared = square(finish.alpha), sine_squared = square(normal.x) + square(normal.y);
  if (HAS_ANISOTROPY) {
    const Vec3 v = swap_x_and_grain(finish, normal);
    alpha_squared = finish.alpha * finish.alpha_across;
    sine_squared = divide(square(v.x * finish.alpha_across) + square(v.y * finish.alpha), alpha_squared);
  }
  return BY_DISTRIBUTION(finish, beckmann_density(alpha_squared, sine_squared, normal.z, facets.visibility),
                         ggx_density(alpha_squared, sine_squared, normal.z, facets.visibility));
}

INLINE Float facet_pdf(Facets facets, Vec3 normal) {
  return normal.z > 0.0f ? visible_density(facets, normal) * maximum(dot3(facets.view, normal), 0.0f) : (Float)0.0f;
}

// Of the direction that the view is mirrored into by a sampled normal.
INLINE Float reflection_pdf(Facets facets, Vec3 normal) { return 0.25f * visible_density(facets, normal); }
