// The normals that a material is shaded with: smooth, mapped, and bent where they would send light astray.
#include "shading/material.cl"

// A shading normal may mirror the view into the surface, which would leave a black rim. This bends it just enough
// that it does not (Keller et al. 2017).
INLINE Vec3 keep_reflection_above(Vec3 normal, Vec3 true_normal, Vec3 view) {
  const Vec3 mirrored = reflect(view, normal);
  const Float shortfall = minimum(0.5f * dot3(view, true_normal), 0.01f) - dot3(mirrored, true_normal);
  const Vec3 bent = unit_or(add(view, unit(add_scaled(mirrored, true_normal, shortfall))), true_normal);
  return choose(shortfall > 0.0f, bent, normal);
}

// Entering a solid by a normal that is bent so far, a ray can circle inside for ever. This bends it only to the view.
INLINE Vec3 keep_view_above(Vec3 normal, Vec3 view) {
  return unit(add_scaled(normal, view, maximum(0.01f - dot3(normal, view), 0.0f)));
}

typedef struct {
  Vec3 base, coat;
} ShadingNormals;

INLINE ShadingNormals shading_normals(const Scene* scene, const Surface* surface, const Material* material, Vec3 view) {
  ShadingNormals normals = {surface->smooth_normal, surface->smooth_normal};
  if (!HAS_MESHES) return normals;
  const Mask mapped = surface->has_attributes &
                      has_flag(material->flags, MATERIAL_SLOT(SLOT_NORMAL) | MATERIAL_SLOT(SLOT_CLEARCOAT_NORMAL));
  if (any_lane(mapped)) {
    const Basis frame = tangent_frame(scene, surface, material->flags, mapped);
    const Row strengths = GATHER_ROW(scene->materials, surface->material, clearcoat);
    normals.base = mapped_normal(scene, surface, &material->textures, frame, SLOT_NORMAL, strengths.xyz.z);
    normals.coat = mapped_normal(scene, surface, &material->textures, frame, SLOT_CLEARCOAT_NORMAL, strengths.w);
  }
  const Mask enters = has_flag(material->flags, MATERIAL_SOLID) & surface->outside;
  const Vec3 bent =
      choose(enters, keep_view_above(normals.base, view), keep_reflection_above(normals.base, surface->normal, view));
  return (ShadingNormals){choose(has_flag(material->flags, MATERIAL_DIFFUSE), normals.base, bent),
                          keep_reflection_above(normals.coat, surface->normal, view)};
}
