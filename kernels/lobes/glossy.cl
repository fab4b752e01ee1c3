// Reflection by microfacets.
#include "lobes/scattering.cl"
#include "math/distributions/facets.cl"

// Off microfacets that all reflect `tint`, as a lobe that is sampled with this chance.
INLINE Response glossy_lobe(Facets facets, Vec3 direction, Vec3 facet, Vec3 tint, Float chance) {
  const Float pdf = reflection_pdf(facets, facet);
  return (Response){scale(tint, pdf * facets_masking(facets, direction)), pdf * chance};
}

// A thin wall transmits into the mirror image of its reflection.
INLINE Vec3 above_surface(Vec3 direction) { return vec3(direction.x, direction.y, absolute(direction.z)); }
