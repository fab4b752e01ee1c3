// glTF's metallic-roughness material, as a sum of four lobes whose weights depend on the view alone.
//
// One bounce off rough microfacets loses light, so each lobe is scaled up by its tabulated albedo (Turquin 2019).
// The base gets exactly what the specular layer does not reflect, so the sum never exceeds 1.
#include "math/sampler.cl"
#include "shading/materials/albedo.cl"
#include "shading/materials/diffuse.cl"
#include "shading/materials/rough_glass.cl"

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

  Float diffuse_chance, specular_chance, transmission_chance, coat_chance;
} Pbr;

// Returns the share of light that reaches the layers below.
INLINE Float add_coat(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Vec3 view) {
  pbr->coat_basis = basis_about(p->clearcoat_normal);
  pbr->coat_ggx = ggx_seen_from(into_basis(pbr->coat_basis, view), p->clearcoat_roughness);
  const Float cosine = pbr->coat_ggx.view.z;
  pbr->coat_chance = p->clearcoat * lerp(0.04f, 1.0f, schlick_weight(cosine));
  pbr->coat = 0.0f;
  if (any_lane(p->clearcoat > 0.0f))
    pbr->coat = divide(pbr->coat_chance, ggx_albedo(albedo_table, ALBEDO_LAYER_MIRROR, cosine, p->clearcoat_roughness));
  return 1.0f - pbr->coat_chance;
}

INLINE void add_solid_transmission(Pbr* pbr, const __global float4* albedo_table, const PbrParameters* p, Float share) {
  const Mask solid = share > 0.0f, compensated = solid & (p->refraction_layer != NO_INDEX);
  const Uint layer = index_where(compensated, p->refraction_layer + count_if(!p->outside));
  const Float albedo = compensated ? ggx_albedo(albedo_table, layer, pbr->ggx.view.z, p->roughness) : (Float)1.0f;
  pbr->transmitted = solid ? divide(share, albedo) : pbr->transmitted;
  pbr->transmission_chance = solid ? share : pbr->transmission_chance;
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
  pbr.specular_chance = average(pbr.head_on) * mirror_albedo + average(pbr.grazing_rise) * schlick_albedo;

  const Float reflected =
      (largest(f0) * mirror_albedo + (p->specular - largest(f0)) * schlick_albedo) * dielectric_gain;
  const Float base = dielectric * saturate(1.0f - reflected);
  const Float sheet = p->thin_walled ? base * p->transmission : (Float)0.0f;
  pbr.diffuse = scale(p->color, base - sheet);
  pbr.diffuse_chance = average(pbr.diffuse);
  pbr.transmitted = sheet * (1.0f + lost);
  pbr.transmission_chance = sheet * average(p->color);
  if (HAS_TRANSMISSION && any_lane(solid > 0.0f)) add_solid_transmission(&pbr, albedo_table, p, solid);

  const Float total = pbr.diffuse_chance + pbr.specular_chance + pbr.transmission_chance + pbr.coat_chance;
  const Float normalise = divide(1.0f, maximum(total, 1e-20f));
  pbr.diffuse_chance *= normalise;
  pbr.specular_chance *= normalise;
  pbr.transmission_chance *= normalise;
  pbr.coat_chance *= normalise;
  return pbr;
}

// Off microfacets that all reflect `tint`, as a lobe that is sampled with this chance.
INLINE Response glossy_lobe(Ggx ggx, Vec3 direction, Vec3 facet, Vec3 tint, Float chance) {
  const Float pdf = ggx_reflection_pdf(ggx, facet);
  return (Response){scale(tint, pdf * ggx_masking(ggx, direction)), pdf * chance};
}

INLINE Response evaluate_pbr(const Pbr* pbr, Vec3 direction) {
  // A thin wall transmits into the mirror image of its reflection, so one evaluation serves both.
  const Mask above = direction.z > 0.0f;
  const Vec3 raised = vec3(direction.x, direction.y, absolute(direction.z));
  const Vec3 facet = unit(add(pbr->ggx.view, raised));
  const Vec3 fresnel = add_scaled(pbr->head_on, pbr->grazing_rise, schlick_weight(dot3(raised, facet)));
  const Mask passes = HAS_TRANSMISSION ? pbr->thin_walled : NO_LANES;
  Response sum = glossy_lobe(pbr->ggx, raised, facet, choose(above, fresnel, scale(pbr->color, pbr->transmitted)),
                             above ? pbr->specular_chance : pbr->transmission_chance);
  sum = choose_response(above | passes, sum, no_response());

  const Response diffuse = evaluate_diffuse(pbr->diffuse, direction);
  sum = add_responses(sum, (Response){diffuse.value, diffuse.pdf * pbr->diffuse_chance});

  const Mask solid = !pbr->thin_walled & (pbr->transmitted > 0.0f);
  if (HAS_TRANSMISSION && any_lane(solid)) {
    const Response glass = evaluate_rough_glass(pbr->ggx, pbr->color, pbr->eta, direction);
    const Response lobe = {scale(glass.value, pbr->transmitted), glass.pdf * pbr->transmission_chance};
    sum = choose_response(solid, add_responses(sum, lobe), sum);
  }

  const Mask coated = above & (pbr->coat > 0.0f);
  if (HAS_CLEARCOAT && any_lane(coated)) {
    const Vec3 in_basis = into_basis(pbr->coat_basis, direction);
    const Response lobe = glossy_lobe(pbr->coat_ggx, in_basis, unit(add(pbr->coat_ggx.view, in_basis)),
                                      splat(pbr->coat), pbr->coat_chance);
    sum = choose_response(coated & (in_basis.z > 0.0f), add_responses(sum, lobe), sum);
  }
  return sum;
}

// One lobe gives the direction, and all of them the weight. `extra` chooses between reflection and refraction.
INLINE Scatter sample_pbr(const Pbr* pbr, Vec2 u, Float extra) {
  const Float transmission_start = pbr->coat_chance, diffuse_start = transmission_start + pbr->transmission_chance;
  const Float specular_start = diffuse_start + pbr->diffuse_chance;
  const Mask coat = u.x < transmission_start, transmission = !coat & (u.x < diffuse_start);
  const Mask specular = u.x >= specular_start, diffuse = !specular & (u.x >= diffuse_start);
  const Float start = specular ? specular_start : diffuse ? diffuse_start : coat ? (Float)0.0f : transmission_start;
  const Float end = specular ? (Float)1.0f : diffuse ? specular_start : coat ? transmission_start : diffuse_start;
  u.x = reuse(u.x, start, end - start);

  Ggx ggx = pbr->ggx;
  if (HAS_CLEARCOAT) {
    ggx.view = choose(coat, pbr->coat_ggx.view, ggx.view);
    ggx.alpha = coat ? pbr->coat_ggx.alpha : ggx.alpha;
  }
  const Vec3 facet = sample_ggx(ggx, u);
  Vec3 direction = choose(diffuse, sample_cosine(u), reflect(ggx.view, facet));
  Mask valid = direction.z > 0.0f;
  if (HAS_CLEARCOAT) {
    direction = choose(coat, out_of_basis(pbr->coat_basis, direction), direction);
    valid &= direction.z > 0.0f;
  }
  if (HAS_TRANSMISSION && any_lane(transmission)) {
    Mask refracts;
    const Vec3 through_solid = rough_glass_direction(ggx.view, facet, pbr->eta, extra, &refracts);
    const Mask sheet = transmission & pbr->thin_walled, solid = transmission & !pbr->thin_walled;
    direction.z = sheet ? -direction.z : direction.z;
    direction = choose(solid, through_solid, direction);
    valid = (solid & refracts) ? direction.z < 0.0f : valid;
  }

  const Response response = evaluate_pbr(pbr, direction);
  const Vec3 weight =
      choose(valid & (response.pdf > 0.0f), scale(response.value, divide(1.0f, response.pdf)), splat(0.0f));
  return (Scatter){direction, weight, response.pdf, direction.z < 0.0f ? pbr->eta : (Float)1.0f};
}
