// The materials that are one boundary, smooth or rough, with Fresnel's exact equations: conductors, glass, and plastic,
// which has a diffuse base under it (Weidlich and Wilkie 2007).
#include "lobes/albedo.cl"
#include "lobes/diffuse.cl"
#include "lobes/glossy.cl"
#include "lobes/mirror.cl"
#include "lobes/rough_glass.cl"
#include "math/sampler.cl"

typedef struct {
  Uint flags;
  Vec3 color, specular_color, eta, k;
  Float ior, roughness, roughness_across;
  Vec2 grain;
  Mask outside;
  Uint albedo_layer;
} FacetedParameters;

typedef struct {
  Facets facets;
  Mask is_smooth, is_conductor, is_plastic, is_pane, is_solid;
  Vec3 reflected;  // multiplies the Fresnel factor
  Vec3 passed;     // the tint of glass, or what a plastic's base sends back up to the coat
  Vec3 metal_eta, metal_k;
  Float eta;
  Float roughness;
  Uint albedo_layer;
  Float coat_chance;  // that a plastic's coat gives the direction; 1 for the others
} Faceted;

INLINE Vec3 boundary_reflectance(const Faceted* f, Float cosine) {
  const Vec3 dielectric = splat(dielectric_fresnel(cosine, f->eta).reflectance);
  if (!any_lane(f->is_conductor)) return dielectric;
  return choose(f->is_conductor, conductor_fresnel(cosine, f->metal_eta, f->metal_k), dielectric);
}

INLINE Float coat_transmittance(const Faceted* f, const __global float4* table, Float cosine) {
  const Float smooth = 1.0f - dielectric_fresnel(cosine, f->eta).reflectance;
  const Mask rough = f->is_plastic & !f->is_smooth;
  if (!any_lane(rough)) return smooth;
  return rough ? tabulated_albedo(table, index_where(rough, f->albedo_layer), cosine, f->roughness) : smooth;
}

INLINE void add_plastic_base(Faceted* f, const __global float4* table, const FacetedParameters* p) {
  const Float kept_in = tabulated_albedo(table, index_where(f->is_plastic, f->albedo_layer + 1u), 1.0f, f->roughness);
  const Vec3 returned = choose(has_flag(p->flags, MATERIAL_NONLINEAR), scale(p->color, kept_in), splat(kept_in));
  const Float enters = coat_transmittance(f, table, f->facets.view.z);
  const Vec3 echoes =
      vec3(divide(1.0f, 1.0f - returned.x), divide(1.0f, 1.0f - returned.y), divide(1.0f, 1.0f - returned.z));
  const Vec3 base = scale(mul(p->color, echoes), enters * radiance_across(f->eta));
  const Float coat = maximum(1.0f - enters, 1e-3f) * average(f->reflected);
  f->passed = choose(f->is_plastic, base, f->passed);
  f->coat_chance = f->is_plastic ? divide(coat, maximum(coat + average(base), 1e-20f)) : (Float)1.0f;
}

// Makes up for the light that one bounce off microfacets loses, as lobes/pbr_layers.cl does.
INLINE void give_back_lost_light(Faceted* f, const __global float4* table, const FacetedParameters* p, Mask lanes) {
  const Uint layer = index_where(lanes, f->albedo_layer + count_if(f->is_solid & !p->outside));
  const Float albedo = finish_albedo(table, layer, f->facets.view.z, p->roughness, p->roughness_across);
  const Float lost = lanes ? divide(1.0f, albedo) - 1.0f : (Float)0.0f;
  const Vec3 again = choose(f->is_conductor, mul(f->reflected, boundary_reflectance(f, 1.0f)), splat(1.0f));
  f->reflected = mul(f->reflected, add_scaled(splat(1.0f), again, lost));
  f->passed = scale(f->passed, 1.0f + lost);
}

OUT_OF_LINE void set_up_faceted(Faceted* f, const __global float4* table, const FacetedParameters* p, Vec3 view) {
  const Finish finish = {alpha_of(p->roughness), alpha_of(p->roughness_across), p->grain,
                         has_flag(p->flags, MATERIAL_BECKMANN)};
  const Mask is_glass = has_flag(p->flags, MATERIAL_DIELECTRIC), is_thin = has_flag(p->flags, MATERIAL_THIN_WALLED);
  f->facets = facets_seen_from(view, finish);
  f->is_conductor = has_flag(p->flags, MATERIAL_CONDUCTOR);
  f->is_plastic = has_flag(p->flags, MATERIAL_PLASTIC);
  f->is_pane = is_glass & is_thin;
  f->is_solid = is_glass & !is_thin;
  f->passed = p->color;
  f->metal_eta = p->eta;
  f->metal_k = p->k;
  f->roughness = root(p->roughness * p->roughness_across);
  f->albedo_layer = p->albedo_layer;
  f->coat_chance = 1.0f;
  f->is_smooth = (maximum(p->roughness, p->roughness_across) <= 0.0f) | f->is_pane | (is_glass & !bends_light(p->ior));
  f->reflected = choose(f->is_conductor, p->color, p->specular_color);
  f->eta = (f->is_solid & !p->outside) ? divide(1.0f, p->ior) : p->ior;
  if (any_lane(f->is_plastic)) add_plastic_base(f, table, p);
  const Mask keeps_energy = (f->is_conductor | f->is_solid) & !f->is_smooth & (p->albedo_layer != NO_INDEX);
  if (any_lane(keeps_energy)) give_back_lost_light(f, table, p, keeps_energy);
}

OUT_OF_LINE Response evaluate_faceted(const Faceted* f, const __global float4* table, Vec3 direction) {
  const Mask above = direction.z > 0.0f, glossy = above & !f->is_smooth & (f->is_conductor | f->is_plastic);
  Response sum = no_response();
  if (any_lane(glossy)) {
    const Vec3 facet = unit(add(f->facets.view, direction));
    const Vec3 tint = mul(f->reflected, boundary_reflectance(f, dot3(direction, facet)));
    sum = choose_response(glossy, glossy_lobe(f->facets, direction, facet, tint, f->coat_chance), sum);
  }
  if (any_lane(above & f->is_plastic)) {
    const Response base = evaluate_diffuse(scale(f->passed, coat_transmittance(f, table, direction.z)), direction);
    sum = choose_response(above & f->is_plastic, add_lobe(sum, base, 1.0f - f->coat_chance), sum);
  }
  if (any_lane(f->is_solid & !f->is_smooth)) {
    Response glass = evaluate_rough_glass(f->facets, f->passed, f->eta, direction);
    glass.value = choose(above, mul(glass.value, f->reflected), glass.value);
    sum = choose_response(f->is_solid & !f->is_smooth, glass, sum);
  }
  return sum;
}

// Light echoes between the two faces of a pane.
INLINE Float pane_reflectance(Fresnel fresnel) {
  return divide(2.0f * fresnel.reflectance, 1.0f + fresnel.reflectance);
}

INLINE Scatter sample_smooth_boundary(const Faceted* f, Float u) {
  const Vec3 view = f->facets.view;
  const Vec3 tint =
      scale(mul(f->reflected, boundary_reflectance(f, view.z)), divide(1.0f, maximum(f->coat_chance, 1e-20f)));
  const Mask is_glass = f->is_solid | f->is_pane;
  const Scatter mirrored = sample_mirror(choose(is_glass, f->reflected, tint), view);
  if (!any_lane(is_glass)) return mirrored;
  const Fresnel fresnel = dielectric_fresnel(view.z, f->eta);
  const Float reflectance = f->is_pane ? pane_reflectance(fresnel) : fresnel.reflectance;
  const Scatter refracted = {refract(view, vec3(0.0f, 0.0f, 1.0f), f->eta, fresnel),
                             scale(f->passed, radiance_across(f->eta)), 0.0f, f->eta};
  const Scatter passed = choose_scatter(f->is_pane, (Scatter){negate(view), f->passed, 0.0f, 1.0f}, refracted);
  return choose_scatter(is_glass & (u >= reflectance), passed, mirrored);
}

OUT_OF_LINE Scatter sample_faceted(const Faceted* f, const __global float4* table, Vec2 u, Float extra) {
  const Mask from_base = u.x >= f->coat_chance, sharp = f->is_smooth & !from_base;
  const Mask in_use = f->is_conductor | f->is_plastic | f->is_solid | f->is_pane;
  u.x = from_base ? reuse(u.x, f->coat_chance, 1.0f - f->coat_chance) : reuse(u.x, 0.0f, f->coat_chance);
  Scatter scatter = {.eta = 1.0f};
  if (any_lane(in_use & !sharp)) {
    const Vec3 view = f->facets.view, facet = sample_facet(f->facets, u);
    Mask refracts;
    Vec3 direction = rough_glass_direction(view, facet, f->eta, f->is_solid ? extra : (Float)(-1.0f), &refracts);
    direction = choose(from_base, sample_cosine(u), direction);
    const Mask valid = refracts ? direction.z < 0.0f : direction.z > 0.0f;
    scatter = scatter_toward(direction, evaluate_faceted(f, table, direction), valid, f->eta);
  }
  return any_lane(in_use & sharp) ? choose_scatter(sharp, sample_smooth_boundary(f, u.x), scatter) : scatter;
}
