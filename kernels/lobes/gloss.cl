// How narrowly a material scatters at a point, which decides the part that it plays for photons.
// None of this depends on a direction, so a photon and a camera path agree on it.
#include "lobes/material.cl"

// A finer metal shows a caustic only as glints.
#define FINEST_THAT_RECEIVES 0.08f

typedef struct {
  Mask casts;     // it can make a caustic
  Mask receives;  // it can show one
  Mask transmits;
  Float breadth;  // from 0 to 1: how much of the hemisphere matters to it
} Gloss;

INLINE Gloss gloss_of(const Scene* scene, const Material* material) {
  const Uint flags = material->flags;
  const Mask is_diffuse = has_flag(flags, MATERIAL_DIFFUSE);
  Gloss gloss = {!is_diffuse, is_diffuse, NO_LANES, is_diffuse ? (Float)1.0f : (Float)0.0f};
  const Mask is_glossy = has_flag(flags, MATERIAL_PBR | MATERIAL_PRINCIPLED | MATERIAL_FACETED);
  if (!(HAS_PBR || HAS_PRINCIPLED || HAS_FACETED) || !any_lane(is_glossy)) return gloss;

  // The records of conductors are wholly metallic, and those of glass wholly transmit.
  const MaterialPoint* point = &material->point;
  const Float roughness = roughness_at(scene, point), dielectric = 1.0f - metallic_at(scene, point);
  const Float clear = dielectric * transmission_at(scene, point), matte = dielectric - clear;
  const Mask has_fine_coat =
      (clearcoat_at(scene, point) > 0.0f) & (clearcoat_roughness_at(scene, point) <= ROUGHEST_COAT_THAT_CASTS);
  const Float roughest = clear > 0.0f        ? (Float)ROUGHEST_GLASS_THAT_CASTS
                         : dielectric < 0.9f ? (Float)ROUGHEST_METAL_THAT_CASTS
                                             : (Float)ROUGHEST_COAT_THAT_CASTS;
  gloss.casts &= !is_glossy | has_fine_coat | (roughness <= roughest);
  gloss.receives |=
      is_glossy & ((matte > 0.01f) | (roughness > (clear > 0.0f ? roughest : (Float)FINEST_THAT_RECEIVES)));
  gloss.transmits = is_glossy & (clear > 0.0f);
  const Float breadth = maximum(matte, saturate((roughness - 0.2f) * (1 / 0.3f)));
  gloss.breadth = (is_glossy & !gloss.transmits) ? breadth : gloss.breadth;
  return gloss;
}

INLINE void set_gloss_of_medium(Gloss* gloss, Mask lanes) {
  gloss->casts &= !lanes;
  gloss->receives |= lanes;
}

// A white diffuse surface has 1 / pi.
#define SHARP_BSDF 1.0f

// Whether a scattering is part of a caustic. It goes by the BSDF's value, which is the same both ways. `value` is that
// times `cosine`, and a pdf of 0 stands for a smooth surface.
INLINE Mask is_sharp(const Gloss* gloss, Float value, Float cosine, Float pdf) {
  return gloss->casts & (!gloss->receives | (pdf == 0.0f) | (gloss->transmits & (cosine < 0.0f)) |
                         (value > SHARP_BSDF * absolute(cosine)));
}
