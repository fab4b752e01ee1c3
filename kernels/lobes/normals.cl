// The normals that a material is shaded with: smooth, mapped, and bent where they would send light astray.
#include "lobes/bump.cl"
#include "lobes/material.cl"
#include "math/distributions/ggx.cl"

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

// The frame in which a normal map is given, on the outer side.
INLINE Basis tangent_frame(const Scene* scene, const Surface* surface, const Material* material, Mask lanes) {
  if (!HAS_SHAPE_TEXTURES) return triangle_tangent_frame(scene, surface, material->flags, lanes);
  const Vec3 normal = choose(surface->outside, surface->normal, negate(surface->normal));
  const Basis frame = {material->point.mapping.tangent, cross3(normal, material->point.mapping.tangent), normal};
  lanes &= surface->has_attributes;
  if (!HAS_MESHES || !any_lane(lanes)) return frame;
  const Basis other = triangle_tangent_frame(scene, surface, material->flags, lanes);
  return (Basis){choose(lanes, other.x, frame.x), choose(lanes, other.y, frame.y), choose(lanes, other.z, frame.z)};
}

INLINE Vec3 mapped_normal(const Surface* surface, const MaterialPoint* point, Basis frame, uint slot, Float strength) {
  const Vec3 texel = add_scaled(splat(-1.0f), texture_at(point, slot).xyz, 2.0f);
  const Vec3 outer = to_world(frame, vec3(texel.x * strength, texel.y * strength, texel.z));
  const Vec3 normal = unit_or(choose(surface->outside, outer, negate(outer)), surface->smooth_normal);
  const Mask usable = has_texture(point, slot) & (dot3(normal, surface->normal) > 0.0f);
  return choose(usable, normal, surface->smooth_normal);
}

// The direction in which an anisotropic surface is roughest.
INLINE Vec3 grain_direction(const Scene* scene, const MaterialPoint* point, Basis frame) {
  const Row along_tangent = {vec3(1.0f, 0.5f, 0.0f), 0.0f};
  const Vec3 texel = add_scaled(splat(-1.0f), texture_or(point, SLOT_anisotropy_direction, along_tangent).xyz, 2.0f);
  const Float turns = anisotropy_rotation_at(scene, point) * (1.0f / 360);
  const Vec2 by = unit_circle(turns - floor(turns));
  return to_world(frame, vec3(by.x * texel.x - by.y * texel.y, by.y * texel.x + by.x * texel.y, 0.0f));
}

typedef struct {
  Vec3 base, coat, grain;
} ShadingNormals;

INLINE ShadingNormals shading_normals(const Scene* scene, const Surface* surface, const Material* material, Vec3 view) {
  ShadingNormals normals = {surface->smooth_normal, surface->smooth_normal, splat(0.0f)};
  if (!HAS_TEXTURES) return normals;
  const MaterialPoint* point = &material->point;
  const Mask mapped = has_texture(point, SLOT_normal) | has_texture(point, SLOT_clearcoat_normal);
  const Mask framed = mapped | (HAS_ANISOTROPY ? has_flag(material->flags, MATERIAL_ANISOTROPIC) : NO_LANES);
  if (any_lane(framed)) {
    const Basis frame = tangent_frame(scene, surface, material, framed);
    if (HAS_ANISOTROPY) normals.grain = grain_direction(scene, point, frame);
    normals.base = mapped_normal(surface, point, frame, SLOT_normal, normal_scale_at(scene, point));
    if (HAS_CLEARCOAT)
      normals.coat =
          mapped_normal(surface, point, frame, SLOT_clearcoat_normal, clearcoat_normal_scale_at(scene, point));
  }
  if (HAS_BUMP) normals.base = bumped_normal(scene, surface, point, material->flags, normals.base);
  const Mask enters = has_flag(material->flags, MATERIAL_SOLID) & surface->outside;
  const Vec3 bent =
      choose(enters, keep_view_above(normals.base, view), keep_reflection_above(normals.base, surface->normal, view));
  Vec3 base = choose(has_flag(material->flags, MATERIAL_DIFFUSE), normals.base, bent);
  const Mask is_lossy = HAS_BUMP ? has_flag(material->flags, MATERIAL_LOSSY_MAP) : NO_LANES;
  if (HAS_BUMP && any_lane(is_lossy)) {
    const Vec3 facing =
        choose(dot3(normals.base, view) > 0.0f, normals.base, reflect(normals.base, surface->smooth_normal));
    base = choose(is_lossy, keep_view_above(facing, view), base);
  }
  return (ShadingNormals){base, keep_reflection_above(normals.coat, surface->normal, view), normals.grain};
}

// What a lossy map leaves of the light in a direction: none where the two normals disagree on its side, and less toward
// the horizon, where bumps shadow each other (Estevez et al. 2019). Both vectors are in the mapped normal's basis.
INLINE Float left_by_lossy_map(Vec3 unmapped_normal, Vec3 direction) {
  const Float cosine = dot3(unmapped_normal, direction);
  const Float alpha_squared = minimum(0.125f * (divide(1.0f, square(unmapped_normal.z)) - 1.0f), 1.0f);
  const Float lit = absolute(cosine) *
                    ggx_masking_over_cosine(absolute(cosine), maximum(alpha_squared * (1.0f - square(cosine)), 0.0f));
  return cosine * direction.z > 0.0f ? lit : (Float)0.0f;
}
