// How the pbr material shares out light among its lobes. The weights depend on the view alone.
//
// One bounce off rough microfacets loses light, so each lobe is scaled up by its tabulated albedo (Turquin 2019).
// The base gets exactly what the specular layer does not reflect, so the sum never exceeds 1.
#include "lobes/albedo.cl"
#include "lobes/fresnel.cl"
#include "lobes/lobe_choice.cl"
#include "lobes/sheen.cl"
#include "lobes/thin_film.cl"
#include "math/distributions/facets.cl"

// Each with the feature without which it is left out. lobes/pbr_lobes.cl has their functions.
#define PBR_LOBES(LOBE)                              \
  LOBE(SPECULAR, specular, 1)                        \
  LOBE(DIFFUSE, diffuse, 1)                          \
  LOBE(TRANSMISSION, transmission, HAS_TRANSMISSION) \
  LOBE(COAT, coat, HAS_CLEARCOAT)                    \
  LOBE(SHEEN, sheen, HAS_SHEEN)                      \
  LOBE(TRANSLUCENT, translucent, HAS_DIFFUSE_TRANSMISSION)

#define DECLARE_LOBE(LOBE, name, feature) LOBE_##LOBE,
enum Lobe { PBR_LOBES(DECLARE_LOBE) LOBE_COUNT };
#define LOBES_IN_SCENE (HAS_SHEEN || HAS_DIFFUSE_TRANSMISSION ? LOBE_COUNT : LOBE_SHEEN)

typedef struct {
  Vec3 color, specular_color;
  Float roughness, metallic, transmission, specular, ior;
  Float clearcoat, clearcoat_roughness;
  Vec3 clearcoat_normal;
  Float anisotropy;
  Vec2 grain;
  Vec3 sheen_color, diffuse_transmission_color;
  Float sheen_roughness, diffuse_transmission;
  Float iridescence, iridescence_ior, iridescence_thickness;
  Mask thin_walled, is_clear_wall, outside;
  Uint refraction_layer, sheen_layer;
} PbrParameters;

typedef struct {
  Facets facets;
  Vec3 diffuse, translucent;
  Vec3 head_on, grazing_rise;  // the specular lobe's Fresnel factor, metal and dielectric together

  Vec3 color;
  Float transmitted, eta;
  Mask thin_walled;
  Mask is_clear_wall;  // it transmits straight on, which only sampling finds

  Facets coat_facets;
  AxisBasis coat_basis;
  Float coat;

  Vec3 sheen;
  Float sheen_alpha, sheen_shadowing;

  Float chances[LOBE_COUNT];  // that each lobe gives the direction
} Pbr;

// Returns the share of light that reaches the layers below.
INLINE Float add_coat(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Vec3 view) {
  pbr->coat_basis = basis_about(p->clearcoat_normal);
  pbr->coat_facets = facets_seen_from(into_basis(pbr->coat_basis, view), even_finish(p->clearcoat_roughness));
  const Float cosine = pbr->coat_facets.view.z;
  pbr->chances[LOBE_COAT] = p->clearcoat * lerp(0.04f, 1.0f, schlick_weight(cosine));
  pbr->coat = 0.0f;
  if (any_lane(p->clearcoat > 0.0f))
    pbr->coat = divide(pbr->chances[LOBE_COAT],
                       tabulated_albedo(albedo_table, ALBEDO_LAYER_MIRROR, cosine, p->clearcoat_roughness));
  return 1.0f - pbr->chances[LOBE_COAT];
}

// Likewise. It takes `share` of the light.
INLINE Float add_sheen(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Float share) {
  const Mask lanes = (largest(p->sheen_color) > 0.0f) & (p->sheen_layer != NO_INDEX);
  if (!any_lane(lanes)) return share;
  const Float cosine = pbr->facets.view.z, roughness = maximum(saturate(p->sheen_roughness), MIN_SHEEN_ROUGHNESS);
  const Float albedo = tabulated_albedo(albedo_table, index_where(lanes, p->sheen_layer), cosine, roughness);
  const Float taken = lanes ? share * minimum(albedo, 1.0f) : (Float)0.0f;
  pbr->sheen = scale(p->sheen_color, divide(share, maximum(albedo, 1.0f)));  // the fit gains light at grazing angles
  pbr->sheen_alpha = square(roughness);
  pbr->sheen_shadowing = sheen_shadowing(cosine, pbr->sheen_alpha);
  pbr->chances[LOBE_SHEEN] = lanes ? maximum(taken, 0.02f * share) * average(p->sheen_color) : (Float)0.0f;
  return share - taken * largest(p->sheen_color);
}

// The roughness along the grain.
INLINE Float stretched_roughness(const PbrParameters* p) {
  if (!HAS_ANISOTROPY) return p->roughness;
  return p->anisotropy > 0.0f ? root(lerp(square(p->roughness), 1.0f, square(p->anisotropy))) : p->roughness;
}

// The shares of the light under the coat and the sheen.
typedef struct {
  Float metal, solid, dielectric;
  Float reflected;  // by the dielectric, of its own share
} BaseShares;

// A film takes the place of the Fresnel factor. A solid has a factor of its own, so there the film only adds to it.
INLINE void add_iridescence(Pbr* pbr, const PbrParameters* p, Vec3 f0, Float gain, BaseShares* shares) {
  const Float cosine = pbr->facets.view.z, amount = p->iridescence_thickness > 0.0f ? p->iridescence : (Float)0.0f;
  if (!any_lane(amount > 0.0f)) return;
  const ThinFilm film = thin_film(cosine, p->iridescence_ior, p->iridescence_thickness);
  const Vec3 on_dielectric = scale(film_reflectance(&film, f0), p->specular);
  const Float bare = p->outside ? dielectric_fresnel(cosine, p->ior).reflectance : (Float)1.0f;
  const Vec3 on_solid = saturate3(sub(on_dielectric, splat(bare)));
  Vec3 total = add_scaled(scale(on_dielectric, shares->dielectric), on_solid, shares->solid);
  total = add_scaled(total, film_reflectance(&film, p->color), shares->metal);
  const Mask lanes = amount > 0.0f;
  pbr->head_on = choose(lanes, lerp3(pbr->head_on, scale(total, gain), amount), pbr->head_on);
  pbr->grazing_rise = scale(pbr->grazing_rise, 1.0f - amount);
  shares->reflected = lanes ? lerp(shares->reflected, largest(on_dielectric), amount) : shares->reflected;
  shares->solid = lanes ? shares->solid * (1.0f - amount * largest(on_solid)) : shares->solid;
}

INLINE void add_solid_transmission(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Float share) {
  const Mask solid = share > 0.0f, compensated = solid & (p->refraction_layer != NO_INDEX);
  const Uint layer = index_where(compensated, p->refraction_layer + count_if(!p->outside));
  const Float albedo =
      compensated ? finish_albedo(albedo_table, layer, pbr->facets.view.z, stretched_roughness(p), p->roughness)
                  : (Float)1.0f;
  pbr->transmitted = solid ? divide(share, albedo) : pbr->transmitted;
  pbr->chances[LOBE_TRANSMISSION] = solid ? share : pbr->chances[LOBE_TRANSMISSION];
  pbr->eta = solid ? (p->outside ? p->ior : divide(1.0f, p->ior)) : pbr->eta;
}

INLINE void set_up_pbr(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Vec3 view) {
  const Float along = stretched_roughness(p);
  const Finish finish = {alpha_of(along), alpha_of(p->roughness), p->grain, NO_LANES};
  pbr->facets = facets_seen_from(view, finish);
  pbr->color = p->color;
  pbr->eta = 1.0f;
  pbr->thin_walled = p->thin_walled;
  pbr->is_clear_wall = HAS_CLEAR_WALLS ? p->is_clear_wall & (along <= CLEAR_ROUGHNESS) : NO_LANES;
  pbr->sheen = splat(0.0f);
  pbr->sheen_alpha = pbr->sheen_shadowing = 1.0f;
  pbr->chances[LOBE_COAT] = pbr->chances[LOBE_SHEEN] = pbr->chances[LOBE_TRANSLUCENT] = 0.0f;
  Float below = HAS_CLEARCOAT ? add_coat(pbr, albedo_table, p, view) : (Float)1.0f;
  if (HAS_SHEEN) below = add_sheen(pbr, albedo_table, p, below);
  BaseShares shares = {.metal = below * p->metallic};
  shares.solid = p->thin_walled ? (Float)0.0f : (below - shares.metal) * p->transmission;
  shares.dielectric = below - shares.metal - shares.solid;

  const Float mirror_albedo = finish_albedo(albedo_table, ALBEDO_LAYER_MIRROR, view.z, along, p->roughness);
  const Float schlick_albedo = finish_albedo(albedo_table, ALBEDO_LAYER_SCHLICK, view.z, along, p->roughness);
  const Float lost = divide(1.0f, mirror_albedo) - 1.0f;

  const Vec3 tinted = saturate3(scale(p->specular_color, head_on_reflectance(p->ior))), f0 = scale(tinted, p->specular);
  const Float dielectric_gain = 1.0f + largest(f0) * lost;
  const Vec3 metal_gain = scale(add_scaled(splat(1.0f), p->color, lost), shares.metal);
  pbr->head_on = add_scaled(mul(p->color, metal_gain), f0, shares.dielectric * dielectric_gain);
  pbr->grazing_rise = sub(add(metal_gain, splat(p->specular * shares.dielectric * dielectric_gain)), pbr->head_on);
  shares.reflected = (largest(f0) * mirror_albedo + (p->specular - largest(f0)) * schlick_albedo) * dielectric_gain;
  if (HAS_IRIDESCENCE) add_iridescence(pbr, p, tinted, 1.0f + lost, &shares);
  pbr->chances[LOBE_SPECULAR] = average(pbr->head_on) * mirror_albedo + average(pbr->grazing_rise) * schlick_albedo;

  const Float base = shares.dielectric * saturate(1.0f - shares.reflected);
  const Float sheet = p->thin_walled ? base * p->transmission : (Float)0.0f;
  pbr->diffuse = scale(p->color, base - sheet);
  if (HAS_DIFFUSE_TRANSMISSION) {
    pbr->diffuse = scale(pbr->diffuse, 1.0f - p->diffuse_transmission);
    pbr->translucent = scale(p->diffuse_transmission_color, (base - sheet) * p->diffuse_transmission);
    pbr->chances[LOBE_TRANSLUCENT] = average(pbr->translucent);
  }
  pbr->chances[LOBE_DIFFUSE] = average(pbr->diffuse);
  pbr->transmitted = pbr->is_clear_wall ? sheet : sheet * (1.0f + lost);
  pbr->chances[LOBE_TRANSMISSION] = sheet * average(p->color);
  if (HAS_TRANSMISSION && any_lane(shares.solid > 0.0f)) add_solid_transmission(pbr, albedo_table, p, shares.solid);
  normalise_chances(pbr->chances, LOBES_IN_SCENE);
}
