// The choice among the kinds of material in each lane.
#include "lobes/diffuse.cl"
#include "lobes/glass.cl"
#include "lobes/lobe_parameters.cl"
#include "lobes/mirror.cl"
#include "lobes/normals.cl"
#include "lobes/phase.cl"

// Whether a light on the far side of a surface can count.
#define HAS_ROUGH_TRANSMISSION (HAS_TRANSMISSION || HAS_DIFFUSE_TRANSMISSION || HAS_FACETED || HAS_PRINCIPLED)
#define HAS_GLOSS (HAS_PBR || HAS_FACETED || HAS_PRINCIPLED)

// A material as it is seen from one direction. Unlike the materials' own functions, these work in world space.
typedef struct {
  AxisBasis basis;
  Vec3 view, color;
  Float eta;
  Mask is_diffuse, is_mirror, is_glass, is_pbr, is_faceted, is_principled;
  Mask is_phase;  // in a medium, which has no material
  Float anisotropy;
  Mask has_lossy_map;
  Vec3 unmapped_normal;
  Pbr pbr;
  const __global float4* albedo_table;
  const Faceted* faceted;
  const Principled* principled;
} Bsdf;

// A CPU hands these to functions that are out of line, so they lie in memory, where the rest of a Bsdf should not.
typedef struct {
  Faceted faceted;
  Principled principled;
} BsdfStorage;

// The large structs are filled in place, field by field. NVIDIA's compiler copies or clears one of over 128 bytes in a
// loop, which keeps it out of the registers and can cost five sixths of the speed.
INLINE void set_up_bsdf(Bsdf* bsdf, BsdfStorage* storage, const Scene* scene, const Surface* surface,
                        const Material* material, Vec3 view) {
  const ShadingNormals normals = shading_normals(scene, surface, material, view);
  const Uint flags = material->flags;
  bsdf->basis = basis_about(normals.base);
  bsdf->view = into_basis(bsdf->basis, view);
  bsdf->color = material->color;
  bsdf->eta = surface->outside ? material->ior : divide(1.0f, material->ior);
  bsdf->is_diffuse = has_flag(flags, MATERIAL_DIFFUSE);
  bsdf->is_mirror = HAS_MIRROR ? has_flag(flags, MATERIAL_MIRROR) : NO_LANES;
  bsdf->is_glass = HAS_GLASS ? has_flag(flags, MATERIAL_GLASS) : NO_LANES;
  bsdf->is_pbr = HAS_PBR ? has_flag(flags, MATERIAL_PBR) : NO_LANES;
  bsdf->is_faceted = HAS_FACETED ? has_flag(flags, MATERIAL_FACETED) : NO_LANES;
  bsdf->is_principled = HAS_PRINCIPLED ? has_flag(flags, MATERIAL_PRINCIPLED) : NO_LANES;
  bsdf->is_phase = NO_LANES;
  bsdf->has_lossy_map = HAS_BUMP ? has_flag(flags, MATERIAL_LOSSY_MAP) : NO_LANES;
  bsdf->unmapped_normal = into_basis(bsdf->basis, surface->smooth_normal);
  bsdf->albedo_table = scene->albedo_table;
  bsdf->faceted = &storage->faceted;
  bsdf->principled = &storage->principled;

  Vec2 grain = {1.0f, 0.0f};
  if (HAS_ANISOTROPY) {
    const Vec3 tilted = into_basis(bsdf->basis, normals.grain);
    const Vec3 level = unit_or(vec3(tilted.x, tilted.y, 0.0f), vec3(1.0f, 0.0f, 0.0f));
    grain = (Vec2){level.x, level.y};
  }
  if (HAS_PBR && any_lane(bsdf->is_pbr)) {
    const Vec3 coat_normal = HAS_TEXTURES ? into_basis(bsdf->basis, normals.coat) : vec3(0.0f, 0.0f, 1.0f);
    const PbrParameters parameters = pbr_parameters(scene, surface, material, coat_normal, grain);
    set_up_pbr(&bsdf->pbr, scene->albedo_table, &parameters, bsdf->view);
  }
  if (HAS_FACETED && any_lane(bsdf->is_faceted)) {
    const FacetedParameters parameters = faceted_parameters(scene, surface, material, grain);
    set_up_faceted(&storage->faceted, scene->albedo_table, &parameters, bsdf->view);
  }
  if (HAS_PRINCIPLED && any_lane(bsdf->is_principled)) {
    const PrincipledParameters parameters = principled_parameters(scene, surface, material, grain);
    set_up_principled(&storage->principled, &parameters, bsdf->view);
  }
}

// Makes the BSDF a medium's phase function in `lanes`.
INLINE void set_up_phase(Bsdf* bsdf, Vec3 view, Float anisotropy, Mask lanes) {
  bsdf->basis = basis_about(choose(lanes, view, bsdf->basis.z));
  bsdf->is_phase = lanes;
  bsdf->anisotropy = anisotropy;
}

// The lanes in which evaluate_bsdf means something.
INLINE Mask is_rough(const Bsdf* bsdf) {
  Mask rough = bsdf->is_diffuse | bsdf->is_pbr | bsdf->is_principled | (HAS_VOLUMES ? bsdf->is_phase : NO_LANES);
  if (HAS_FACETED && any_lane(bsdf->is_faceted))
    rough |= bsdf->is_faceted & (bsdf->faceted->is_plastic | !bsdf->faceted->is_smooth);
  return rough;
}

// The stretch of sample_bsdf's first number that leads to the diffuse lobe.
typedef struct {
  Float start, chance;
} DiffuseChoice;

INLINE DiffuseChoice diffuse_choice(const Bsdf* bsdf) {
  Float chance = bsdf->is_diffuse ? (Float)1.0f : (Float)0.0f, after = 0.0f;
  if (HAS_PBR && any_lane(bsdf->is_pbr)) {
    chance = bsdf->is_pbr ? bsdf->pbr.chances[LOBE_DIFFUSE] : chance;
    after = bsdf->is_pbr ? bsdf->pbr.chances[LOBE_SPECULAR] : after;
  }
  if (HAS_FACETED && any_lane(bsdf->is_faceted)) chance = bsdf->is_faceted ? 1.0f - bsdf->faceted->coat_chance : chance;
  if (HAS_PRINCIPLED && any_lane(bsdf->is_principled)) {
    chance = bsdf->is_principled ? bsdf->principled->chances[DISNEY_DIFFUSE] : chance;
    after = bsdf->is_principled ? bsdf->principled->chances[DISNEY_SPECULAR] : after;
  }
  return (DiffuseChoice){1.0f - after - chance, chance};
}

// Whether light from behind is scattered broadly.
INLINE Mask is_translucent(const Bsdf* bsdf) {
  Mask translucent = NO_LANES;
  if (HAS_DIFFUSE_TRANSMISSION && any_lane(bsdf->is_pbr))
    translucent = bsdf->is_pbr & (bsdf->pbr.chances[LOBE_TRANSLUCENT] > 0.0f);
  if (HAS_PRINCIPLED && any_lane(bsdf->is_principled))
    translucent |= bsdf->is_principled & (bsdf->principled->chances[DISNEY_TRANSLUCENT] > 0.0f);
  return translucent;
}

INLINE Vec3 after_map_losses(const Bsdf* bsdf, Vec3 value, Vec3 direction) {
  if (!HAS_BUMP || !any_lane(bsdf->has_lossy_map)) return value;
  return choose(bsdf->has_lossy_map, scale(value, left_by_lossy_map(bsdf->unmapped_normal, direction)), value);
}

// Photons and the guide each add a call, so with them one shared copy saves compile time.
#if HAS_MODELS && (HAS_CAUSTICS || HAS_GUIDING)
#define EVALUATION_LINKAGE OUT_OF_LINE
#else
#define EVALUATION_LINKAGE INLINE
#endif

EVALUATION_LINKAGE Response evaluate_bsdf(const Bsdf* bsdf, Vec3 direction) {
  const Vec3 in_basis = into_basis(bsdf->basis, direction);
  Response response = evaluate_diffuse(bsdf->color, in_basis);
  if (HAS_PBR && any_lane(bsdf->is_pbr))
    response = choose_response(bsdf->is_pbr, evaluate_pbr(&bsdf->pbr, in_basis), response);
  if (HAS_FACETED && any_lane(bsdf->is_faceted))
    response =
        choose_response(bsdf->is_faceted, evaluate_faceted(bsdf->faceted, bsdf->albedo_table, in_basis), response);
  if (HAS_PRINCIPLED && any_lane(bsdf->is_principled))
    response = choose_response(bsdf->is_principled, evaluate_principled(bsdf->principled, in_basis), response);
  if (HAS_VOLUMES && any_lane(bsdf->is_phase))
    response = choose_response(bsdf->is_phase, evaluate_phase(bsdf->anisotropy, in_basis), response);
  response.value = after_map_losses(bsdf, response.value, in_basis);
  return response;
}

// What a clear wall passes straight on.
INLINE Vec3 straight_transmittance(const Bsdf* bsdf) {
  Vec3 passed = splat(HAS_VOLUMES ? (bsdf->is_glass ? (Float)1.0f : (Float)0.0f) : (Float)0.0f);
  if (HAS_PBR && any_lane(bsdf->is_pbr))
    passed = choose(bsdf->is_pbr & bsdf->pbr.is_clear_wall, scale(bsdf->pbr.color, bsdf->pbr.transmitted), passed);
  if (HAS_FACETED && any_lane(bsdf->is_faceted)) {
    const Faceted* pane = bsdf->faceted;
    const Float reflectance = pane_reflectance(dielectric_fresnel(bsdf->view.z, pane->eta));
    passed = choose(bsdf->is_faceted, scale(pane->passed, 1.0f - reflectance), passed);
  }
  return after_map_losses(bsdf, passed, negate(bsdf->view));
}

// Whether a sample went straight through a clear wall.
INLINE Mask passes_clear_wall(const Material* material, const Scatter* sample, Mask through) {
  return HAS_CLEAR_WALLS ? has_flag(material->flags, MATERIAL_CLEAR_WALL) & through & (sample->pdf == 0.0f) : NO_LANES;
}

// Sets `through` in the lanes whose direction crosses the surface.
INLINE Scatter sample_bsdf(const Bsdf* bsdf, Vec2 u, Float extra, Mask* through) {
  Scatter scatter = sample_diffuse(bsdf->color, u);
  if (HAS_MIRROR) scatter = choose_scatter(bsdf->is_mirror, sample_mirror(bsdf->color, bsdf->view), scatter);
  if (HAS_GLASS && any_lane(bsdf->is_glass))
    scatter = choose_scatter(bsdf->is_glass, sample_glass(bsdf->color, bsdf->eta, bsdf->view, u.x), scatter);
  if (HAS_PBR && any_lane(bsdf->is_pbr))
    scatter = choose_scatter(bsdf->is_pbr, sample_pbr(&bsdf->pbr, u, extra), scatter);
  if (HAS_FACETED && any_lane(bsdf->is_faceted))
    scatter = choose_scatter(bsdf->is_faceted, sample_faceted(bsdf->faceted, bsdf->albedo_table, u, extra), scatter);
  if (HAS_PRINCIPLED && any_lane(bsdf->is_principled))
    scatter = choose_scatter(bsdf->is_principled, sample_principled(bsdf->principled, u, extra), scatter);
  if (HAS_VOLUMES && any_lane(bsdf->is_phase))
    scatter = choose_scatter(bsdf->is_phase, sample_phase(bsdf->anisotropy, u), scatter);

  scatter.weight = after_map_losses(bsdf, scatter.weight, scatter.direction);
  *through = HAS_GLASS || HAS_ROUGH_TRANSMISSION ? scatter.direction.z < 0.0f : NO_LANES;
  scatter.direction = out_of_basis(bsdf->basis, scatter.direction);
  // Reflection hands a direction's error of length on to the next one, where a cosine sample starts afresh.
  if (HAS_MIRROR || HAS_GLASS || HAS_GLOSS || HAS_VOLUMES)
    scatter.direction = scale(scatter.direction, 1.5f - 0.5f * length_squared(scatter.direction));
  return scatter;
}
