// Reflection and refraction by microfacets (Walter et al. 2007).
#include "lobes/fresnel.cl"
#include "lobes/scattering.cl"
#include "math/distributions/facets.cl"

INLINE Response evaluate_rough_glass(Facets facets, Vec3 color, Float eta, Vec3 direction) {
  const Mask reflects = direction.z > 0.0f;
  Vec3 facet = unit(add_scaled(facets.view, direction, reflects ? (Float)1.0f : eta));
  facet = choose(facet.z < 0.0f, negate(facet), facet);
  const Float view_cosine = dot3(facets.view, facet), cosine = dot3(direction, facet);
  const Float reflectance = dielectric_fresnel(view_cosine, eta).reflectance;

  const Float facets_per_direction = divide(square(eta) * absolute(cosine), square(view_cosine + eta * cosine));
  const Float pdf = reflects ? reflectance * reflection_pdf(facets, facet)
                             : (1.0f - reflectance) * facet_pdf(facets, facet) * facets_per_direction;
  const Vec3 tint = choose(reflects, splat(1.0f), scale(color, radiance_across(eta)));
  const Mask possible = (view_cosine > 0.0f) & (cosine * direction.z > 0.0f);
  return choose_response(possible, (Response){scale(tint, pdf * facets_masking(facets, direction)), pdf},
                         no_response());
}

// Where a sampled facet sends the view. Sets `refracts` to the side that the direction has to be on.
INLINE Vec3 rough_glass_direction(Vec3 view, Vec3 facet, Float eta, Float u, Mask* refracts) {
  const Fresnel fresnel = dielectric_fresnel(dot3(view, facet), eta);
  *refracts = u >= fresnel.reflectance;
  return choose(*refracts, refract(view, facet, eta, fresnel), reflect(view, facet));
}
