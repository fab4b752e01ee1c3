// A material's parameters at a surface point, textures applied.
#include "shading/materials/pbr.cl"
#include "shading/textures.cl"

typedef struct {
  Uint flags;  // none in lanes that hit nothing
  Vec3 color, emission;
  Float ior;
  TexturePoint textures;
} Material;

// Some properties of materials come only from model files.
#define HAS_MODELS (HAS_MESHES || HAS_VOXELS)

INLINE Vec3 linear_color(const Scene* scene, Uint srgb) {
  return vec3(gather_float(scene->srgb_table, srgb & 255u), gather_float(scene->srgb_table, srgb >> 8 & 255u),
              gather_float(scene->srgb_table, srgb >> 16 & 255u));
}

INLINE Material material_at(const Scene* scene, const Surface* surface, Texels* texels, Mask lanes) {
  const Row first = GATHER_ROW(scene->materials, surface->material, color);
  Material material = {.flags = lanes ? as_Uint(first.w) : (Uint)0, .color = first.xyz, .ior = 1.0f};
  if (any_lane(has_flag(material.flags, MATERIAL_EMITS | MATERIAL_GLASS | MATERIAL_PBR))) {
    const Row second = GATHER_ROW(scene->materials, surface->material, emission);
    material.emission = second.xyz;
    material.ior = second.w;
  }
  if ((HAS_PARTICLES || HAS_VOXELS) && any_lane(surface->tint != NO_TINT)) {
    const Vec3 tint = linear_color(scene, surface->tint);
    material.color = mul(material.color, tint);
    // Glowing voxels are merged into lights by their material, so that has their colour already.
    material.emission = choose(is_voxel(surface->hit.primitive), material.emission, mul(material.emission, tint));
  }
  if (HAS_MESHES) {
    material.textures = texture_point(scene, surface, material.flags, texels);
    material.color =
        mul(mul(material.color, material.textures.vertex_color), texture_at(scene, &material.textures, SLOT_COLOR).xyz);
    material.emission = mul(material.emission, texture_at(scene, &material.textures, SLOT_EMISSION).xyz);
  }
  if (!HAS_MODELS) return material;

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
