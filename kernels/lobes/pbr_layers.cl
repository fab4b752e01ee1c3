// How the pbr material shares out light among its lobes. The weights depend on the view alone.
//
// One bounce off rough microfacets loses light, so each lobe is scaled up by its tabulated albedo (Turquin 2019).
// The base gets exactly what the specular layer does not reflect, so the sum never exceeds 1.
#include "lobes/albedo.cl"
#include "lobes/fresnel.cl"
#include "math/distributions/ggx.cl"

// Each with the feature without which it is left out. lobes/pbr_lobes.cl has their functions.
#define PBR_LOBES(LOBE)                              \
  LOBE(SPECULAR, specular, 1)                        \
  LOBE(DIFFUSE, diffuse, 1)                          \
  LOBE(TRANSMISSION, transmission, HAS_TRANSMISSION) \
  LOBE(COAT, coat, HAS_CLEARCOAT)

#define DECLARE_LOBE(LOBE, name, feature) LOBE_##LOBE,
enum Lobe { PBR_LOBES(DECLARE_LOBE) LOBE_COUNT };

typedef struct {
  Vec3 color, specular_color;
  Float roughness, metallic, transmission, specular, ior;
  Float clearcoat, clearcoat_roughness;
  Vec3 clearcoat_normal;
  Mask thin_walled, outside;
  Uint refraction_layer;
} PbrParameters;

typedef struct {
  Ggx ggx;
  Vec3 diffuse;
  Vec3 head_on, grazing_rise;  // the specular lobe's Fresnel factor, metal and dielectric together

  Vec3 color;
  Float transmitted, eta;
  Mask thin_walled;

  Ggx coat_ggx;
  AxisBasis coat_basis;
  Float coat;

  Float chances[LOBE_COUNT];  // that each lobe gives the direction
} Pbr;

// Returns the share of light that reaches the layers below.
INLINE Float add_coat(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Vec3 view) {
  pbr->coat_basis = basis_about(p->clearcoat_normal);
  pbr->coat_ggx = ggx_seen_from(into_basis(pbr->coat_basis, view), p->clearcoat_roughness);
  const Float cosine = pbr->coat_ggx.view.z;
  pbr->chances[LOBE_COAT] = p->clearcoat * lerp(0.04f, 1.0f, schlick_weight(cosine));
  pbr->coat = 0.0f;
  if (any_lane(p->clearcoat > 0.0f))
    pbr->coat =
        divide(pbr->chances[LOBE_COAT], ggx_albedo(albedo_table, ALBEDO_LAYER_MIRROR, cosine, p->clearcoat_roughness));
  return 1.0f - pbr->chances[LOBE_COAT];
}

INLINE void add_solid_transmission(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Float share) {
  const Mask solid = share > 0.0f, compensated = solid & (p->refraction_layer != NO_INDEX);
  const Uint layer = index_where(compensated, p->refraction_layer + count_if(!p->outside));
  const Float albedo = compensated ? ggx_albedo(albedo_table, layer, pbr->ggx.view.z, p->roughness) : (Float)1.0f;
  pbr->transmitted = solid ? divide(share, albedo) : pbr->transmitted;
  pbr->chances[LOBE_TRANSMISSION] = solid ? share : pbr->chances[LOBE_TRANSMISSION];
  pbr->eta = solid ? (p->outside ? p->ior : divide(1.0f, p->ior)) : pbr->eta;
}

INLINE Pbr pbr_seen_from(const __global float4* albedo_table, const PbrParameters* p, Vec3 view) {
  Pbr pbr = {.ggx = ggx_seen_from(view, p->roughness), .color = p->color, .eta = 1.0f, .thin_walled = p->thin_walled};
  const Float below_coat = HAS_CLEARCOAT ? add_coat(&pbr, albedo_table, p, view) : (Float)1.0f;
  const Float metal = below_coat * p->metallic;
  const Float solid = p->thin_walled ? (Float)0.0f : (below_coat - metal) * p->transmission;
  const Float dielectric = below_coat - metal - solid;

  const Float mirror_albedo = ggx_albedo(albedo_table, ALBEDO_LAYER_MIRROR, view.z, p->roughness);
  const Float schlick_albedo = ggx_albedo(albedo_table, ALBEDO_LAYER_SCHLICK, view.z, p->roughness);
  const Float lost = divide(1.0f, mirror_albedo) - 1.0f;

  const Vec3 tinted = scale(p->specular_color, square(divide(p->ior - 1.0f, p->ior + 1.0f)));
  const Vec3 f0 = scale(vec3(saturate(tinted.x), saturate(tinted.y), saturate(tinted.z)), p->specular);
  const Float dielectric_gain = 1.0f + largest(f0) * lost;
  const Vec3 metal_gain = scale(add_scaled(splat(1.0f), p->color, lost), metal);
  pbr.head_on = add_scaled(mul(p->color, metal_gain), f0, dielectric * dielectric_gain);
  pbr.grazing_rise = sub(add(metal_gain, splat(p->specular * dielectric * dielectric_gain)), pbr.head_on);
  pbr.chances[LOBE_SPECULAR] = average(pbr.head_on) * mirror_albedo + average(pbr.grazing_rise) * schlick_albedo;

  const Float reflected =
      (largest(f0) * mirror_albedo + (p->specular - largest(f0)) * schlick_albedo) * dielectric_gain;
  const Float base = dielectric * saturate(1.0f - reflected);
  const Float sheet = p->thin_walled ? base * p->transmission : (Float)0.0f;
  pbr.diffuse = scale(p->color, base - sheet);
  pbr.chances[LOBE_DIFFUSE] = average(pbr.diffuse);
  pbr.transmitted = sheet * (1.0f + lost);
  pbr.chances[LOBE_TRANSMISSION] = sheet * average(p->color);
  if (HAS_TRANSMISSION && any_lane(solid > 0.0f)) add_solid_transmission(&pbr, albedo_table, p, solid);

  Float total = pbr.chances[0];
#pragma unroll
  for (uint lobe = 1; lobe < LOBE_COUNT; lobe++) total += pbr.chances[lobe];
  const Float normalise = divide(1.0f, maximum(total, 1e-20f));
#pragma unroll
  for (uint lobe = 0; lobe < LOBE_COUNT; lobe++) pbr.chances[lobe] *= normalise;
  return pbr;
}
