// What every hit needs of its material.
#include "lobes/parameters.cl"

typedef struct {
  Uint flags;  // none in lanes that hit nothing
  Vec3 color, emission;
  Float ior;
  MaterialPoint point;
} Material;

// Some properties of materials come only from model files.
#define HAS_MODELS (HAS_MESHES || HAS_VOXELS)

#define EMISSION_FLAGS (MATERIAL_EMITS | MATERIAL_DARK_FRONT | MATERIAL_DARK_BACK)

INLINE Uint material_flags(const Scene* scene, Uint material, Mask lanes) {
  return lanes ? as_Uint(material_word(scene, material, WORD_OF(flags))) : (Uint)0;
}

INLINE Mask has_visibility(const Scene* scene, Uint material, uint visibility, Mask lanes) {
  return lanes & (as_Uint(material_word(scene, index_where(lanes, material), WORD_OF(visibility))) == visibility);
}

// `u` chooses among the parts of a mix.
INLINE Material material_at(const Scene* scene, const Surface* surface, Float u, Texels* texels, Mask lanes) {
  Uint flags = material_flags(scene, surface->material, lanes);
  Material material = {.ior = 1.0f, .point = material_point(scene, surface, flags, u, texels)};
  const Mask mixed = HAS_MIXES ? has_flag(flags, MATERIAL_MIX) : NO_LANES;
  if (HAS_MIXES && any_lane(mixed))
    flags = (flags & EMISSION_FLAGS) | (material_flags(scene, material.point.material, lanes) & ~(uint)EMISSION_FLAGS);
  material.color = color_at(scene, &material.point);
  if (any_lane(has_flag(flags, MATERIAL_EMITS | (MATERIAL_SCATTERS & ~(MATERIAL_DIFFUSE | MATERIAL_MIRROR))))) {
    material.emission = mul(material_triple(scene, surface->material, WORD_OF(emission)),
                            texture_at(&material.point, SLOT_emission).xyz);
    material.ior = ior_at(scene, &material.point);
  }
  if ((HAS_PARTICLES || HAS_VOXELS) && any_lane(surface->tint != NO_TINT)) {
    const Vec3 tint = linear_color(scene, surface->tint);
    material.color = mul(material.color, tint);
    // Glowing voxels are merged into lights by their material, so that has their colour already.
    material.emission = choose(is_voxel(surface->hit.primitive), material.emission, mul(material.emission, tint));
  }
  if (HAS_MESHES) material.color = mul(material.color, material.point.vertex_color);
  material.flags = flags;
  if (!(HAS_MODELS | HAS_SIDES)) return material;

  material.emission = choose(has_flag(flags, MATERIAL_UNLIT), material.color, material.emission);
  const Mask dark = surface->outside ? has_flag(flags, MATERIAL_DARK_FRONT) : has_flag(flags, MATERIAL_DARK_BACK);
  material.emission = choose(dark, splat(0.0f), material.emission);
  const Mask black = surface->outside ? has_flag(flags, MATERIAL_BLACK_FRONT) : has_flag(flags, MATERIAL_BLACK_BACK);
  if (HAS_SIDES) material.flags = black ? flags & ~(uint)MATERIAL_SCATTERS : flags;
  return material;
}
