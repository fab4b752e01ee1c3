// The choice among the kinds of material in each lane.
#include "lobes/diffuse.cl"
#include "lobes/glass.cl"
#include "lobes/material.cl"
#include "lobes/mirror.cl"
#include "lobes/normals.cl"

// A material as it is seen from one direction. Unlike the materials' own functions, these work in world space.
typedef struct {
  AxisBasis basis;
  Vec3 view, color;
  Float eta;
  Mask is_diffuse, is_mirror, is_glass, is_pbr;
  Pbr pbr;
} Bsdf;

INLINE Bsdf bsdf_at(const Scene* scene, const Surface* surface, const Material* material, Vec3 view) {
  const ShadingNormals normals = shading_normals(scene, surface, material, view);
  Bsdf bsdf = {.basis = basis_about(normals.base),
               .color = material->color,
               .eta = surface->outside ? material->ior : divide(1.0f, material->ior),
               .is_diffuse = has_flag(material->flags, MATERIAL_DIFFUSE),
               .is_mirror = HAS_MIRROR ? has_flag(material->flags, MATERIAL_MIRROR) : NO_LANES,
               .is_glass = HAS_GLASS ? has_flag(material->flags, MATERIAL_GLASS) : NO_LANES,
               .is_pbr = HAS_PBR ? has_flag(material->flags, MATERIAL_PBR) : NO_LANES};
  bsdf.view = into_basis(bsdf.basis, view);
  if (HAS_PBR && any_lane(bsdf.is_pbr)) {
    const Vec3 coat_normal = HAS_TEXTURES ? into_basis(bsdf.basis, normals.coat) : vec3(0.0f, 0.0f, 1.0f);
    const PbrParameters parameters = pbr_parameters(scene, surface, material, coat_normal);
    bsdf.pbr = pbr_seen_from(scene->albedo_table, &parameters, bsdf.view);
  }
  return bsdf;
}

// The lanes in which evaluate_bsdf means something.
INLINE Mask is_rough(const Bsdf* bsdf) { return bsdf->is_diffuse | bsdf->is_pbr; }

INLINE Response evaluate_bsdf(const Bsdf* bsdf, Vec3 direction) {
  const Vec3 in_basis = into_basis(bsdf->basis, direction);
  Response response = evaluate_diffuse(bsdf->color, in_basis);
  if (HAS_PBR && any_lane(bsdf->is_pbr))
    response = choose_response(bsdf->is_pbr, evaluate_pbr(&bsdf->pbr, in_basis), response);
  return response;
}

// Sets `through` in the lanes whose direction crosses the surface.
INLINE Scatter sample_bsdf(const Bsdf* bsdf, Vec2 u, Float extra, Mask* through) {
  Scatter scatter = sample_diffuse(bsdf->color, u);
  if (HAS_MIRROR) scatter = choose_scatter(bsdf->is_mirror, sample_mirror(bsdf->color, bsdf->view), scatter);
  if (HAS_GLASS && any_lane(bsdf->is_glass))
    scatter = choose_scatter(bsdf->is_glass, sample_glass(bsdf->color, bsdf->eta, bsdf->view, u.x), scatter);
  if (HAS_PBR && any_lane(bsdf->is_pbr))
    scatter = choose_scatter(bsdf->is_pbr, sample_pbr(&bsdf->pbr, u, extra), scatter);

  *through = HAS_GLASS || HAS_TRANSMISSION ? scatter.direction.z < 0.0f : NO_LANES;
  scatter.direction = out_of_basis(bsdf->basis, scatter.direction);
  // Reflection hands a direction's error of length on to the next one, where a cosine sample starts afresh.
  if (HAS_MIRROR || HAS_GLASS || HAS_PBR)
    scatter.direction = scale(scatter.direction, 1.5f - 0.5f * length_squared(scatter.direction));
  return scatter;
}
