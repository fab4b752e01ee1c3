// What every hit needs of its material, and what the pbr material needs besides.
#include "lobes/parameters.cl"
#include "lobes/pbr.cl"

typedef struct {
  Uint flags;  // none in lanes that hit nothing
  Vec3 color, emission;
  Float ior;
  MaterialPoint point;
} Material;

// Some properties of materials come only from model files.
#define HAS_MODELS (HAS_MESHES || HAS_VOXELS)

INLINE Material material_at(const Scene* scene, const Surface* surface, Texels* texels, Mask lanes) {
  const Uint flags = lanes ? as_Uint(material_word(scene, surface->material, WORD_OF(flags))) : (Uint)0;
  Material material = {.flags = flags, .ior = 1.0f, .point = material_point(scene, surface, flags, texels)};
  material.color = color_at(scene, &material.point);
  if (any_lane(has_flag(flags, MATERIAL_EMITS | MATERIAL_GLASS | MATERIAL_PBR))) {
    material.emission = emission_at(scene, &material.point);
    material.ior = ior_at(scene, &material.point);
  }
  if ((HAS_PARTICLES || HAS_VOXELS) && any_lane(surface->tint != NO_TINT)) {
    const Vec3 tint = linear_color(scene, surface->tint);
    material.color = mul(material.color, tint);
    // Glowing voxels are merged into lights by their material, so that has their colour already.
    material.emission = choose(is_voxel(surface->hit.primitive), material.emission, mul(material.emission, tint));
  }
  if (HAS_MESHES) material.color = mul(material.color, material.point.vertex_color);
  if (!HAS_MODELS) return material;

  material.emission = choose(has_flag(flags, MATERIAL_UNLIT), material.color, material.emission);
  const Mask dark_side = has_flag(flags, MATERIAL_ONE_SIDED) & !surface->outside;
  material.emission = choose(dark_side, splat(0.0f), material.emission);
  return material;
}

// The share of light that gets through a solid, for a ray that has just crossed it. Elsewhere, 1.
INLINE Vec3 transmittance(const Scene* scene, const Surface* surface, const Material* material) {
  const Mask absorbs = has_flag(material->flags, MATERIAL_ABSORBS) & !surface->outside;
  if (!any_lane(absorbs)) return splat(1.0f);
  const Vec3 depth = scale(absorption_at(scene, &material->point), surface->hit.distance);
  return choose(absorbs, vec3(exp(-depth.x), exp(-depth.y), exp(-depth.z)), splat(1.0f));
}

INLINE PbrParameters pbr_parameters(const Scene* scene, const Surface* surface, const Material* material,
                                    Vec3 coat_normal) {
  const MaterialPoint* point = &material->point;
  return (PbrParameters){.color = material->color,
                         .specular_color = specular_color_at(scene, point),
                         .roughness = roughness_at(scene, point),
                         .metallic = metallic_at(scene, point),
                         .transmission = transmission_at(scene, point),
                         .specular = specular_at(scene, point),
                         .ior = material->ior,
                         .clearcoat = clearcoat_at(scene, point),
                         .clearcoat_roughness = clearcoat_roughness_at(scene, point),
                         .clearcoat_normal = coat_normal,
                         .thin_walled = has_flag(material->flags, MATERIAL_THIN_WALLED),
                         .outside = surface->outside,
                         .refraction_layer = as_Uint(material_word(scene, point->material, WORD_OF(refraction_layer)))};
}
