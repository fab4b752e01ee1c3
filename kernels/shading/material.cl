// A material's parameters at a surface point, textures applied.
#include "shading/materials/pbr.cl"
#include "shading/textures.cl"

typedef struct {
  Uint flags;  // none in lanes that hit nothing
  Vec3 color, emission;
  Float ior;
  TexturePoint textures;
} Material;

INLINE Material material_at(const Scene* scene, const Surface* surface, Mask lanes) {
  const Row first = GATHER_ROW(scene->materials, surface->material, color);
  Material material = {.flags = lanes ? as_Uint(first.w) : (Uint)0, .color = first.xyz, .ior = 1.0f};
  if (any_lane(has_flag(material.flags, MATERIAL_EMITS | MATERIAL_GLASS | MATERIAL_PBR))) {
    const Row second = GATHER_ROW(scene->materials, surface->material, emission);
    material.emission = second.xyz;
    material.ior = second.w;
  }
  if (!HAS_MESHES) return material;

  material.textures = texture_point(scene, surface, material.flags);
  material.color =
      mul(mul(material.color, material.textures.vertex_color), texture_at(scene, &material.textures, SLOT_COLOR).xyz);
  material.emission = mul(material.emission, texture_at(scene, &material.textures, SLOT_EMISSION).xyz);
  material.emission = choose(has_flag(material.flags, MATERIAL_UNLIT), material.color, material.emission);
  const Mask dark_side = has_flag(material.flags, MATERIAL_ONE_SIDED) & !surface->outside;
  material.emission = choose(dark_side, splat(0.0f), material.emission);
  return material;
}

// The share of light that gets through a solid, for a ray that has just crossed it. Elsewhere, 1.
INLINE Vec3 transmittance(const Scene* scene, const Surface* surface, const Material* material) {
  const Mask absorbs = has_flag(material->flags, MATERIAL_ABSORBS) & !surface->outside;
  if (!any_lane(absorbs)) return splat(1.0f);
  const Vec3 depth = scale(GATHER_ROW(scene->materials, surface->material, absorption).xyz, surface->hit.distance);
  return choose(absorbs, vec3(exp(-depth.x), exp(-depth.y), exp(-depth.z)), splat(1.0f));
}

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

INLINE PbrParameters pbr_parameters(const Scene* scene, const Surface* surface, const Material* material,
                                    Vec3 coat_normal) {
  const Row lobes = GATHER_ROW(scene->materials, surface->material, roughness);
  const Row specular = GATHER_ROW(scene->materials, surface->material, specular_color);
  const Row coat = GATHER_ROW(scene->materials, surface->material, clearcoat);
  const TexturePoint* point = &material->textures;
  const Vec3 metallic_roughness = texture_at(scene, point, SLOT_METALLIC_ROUGHNESS).xyz;
  return (PbrParameters){.color = material->color,
                         .specular_color = mul(specular.xyz, texture_at(scene, point, SLOT_SPECULAR_COLOR).xyz),
                         .roughness = lobes.xyz.x * metallic_roughness.y,
                         .metallic = lobes.xyz.y * metallic_roughness.z,
                         .transmission = lobes.xyz.z * texture_at(scene, point, SLOT_TRANSMISSION).xyz.x,
                         .specular = specular.w * texture_at(scene, point, SLOT_SPECULAR).w,
                         .ior = material->ior,
                         .clearcoat = coat.xyz.x * texture_at(scene, point, SLOT_CLEARCOAT).xyz.x,
                         .clearcoat_roughness = coat.xyz.y * texture_at(scene, point, SLOT_CLEARCOAT_ROUGHNESS).xyz.y,
                         .clearcoat_normal = coat_normal,
                         .thin_walled = has_flag(material->flags, MATERIAL_THIN_WALLED),
                         .outside = surface->outside,
                         .refraction_layer = as_Uint(lobes.w)};
}
