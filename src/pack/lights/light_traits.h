// What a light takes from its material, besides the emission.
#pragma once

#include "pack/packed_world.h"
#include "scene/material.h"

namespace raykiln {

// Its LightTraits.
inline uint32_t light_traits(const Material& material) {
  const bool is_patterned =
      material.texture(TextureSlot::emission).texture >= 0 || material.alpha_mode != AlphaMode::opaque;
  return flag_if(material.emitting_side == Side::back, LIGHT_DARK_FRONT) |
         flag_if(material.emitting_side == Side::front || !material.double_sided, LIGHT_DARK_BACK) |
         flag_if(is_patterned, LIGHT_PATTERNED);
}

inline uint32_t kind_of(const LightRecord& light) { return light.kind & LIGHT_KIND_MASK; }

// What a record's `kind` holds to name a beam or a glow tree.
inline uint32_t light_detail(size_t index) { return uint32_t(index + 1) << LIGHT_DETAIL_SHIFT; }
constexpr size_t most_light_details = (1 << (32 - LIGHT_DETAIL_SHIFT)) - 1;

// The intensity of a sheet, averaged over directions, for a unit of area and of radiance.
inline double mean_projection(uint32_t traits) {
  return ((traits & LIGHT_DARK_FRONT) != 0 ? 0 : 0.25) + ((traits & LIGHT_DARK_BACK) != 0 ? 0 : 0.25);
}

// The way that a flat lamp shines, given a vector out of its front; zero if it shines both ways.
inline Vec3 facing_of(uint32_t traits, Vec3 front) {
  if ((traits & (LIGHT_DARK_FRONT | LIGHT_DARK_BACK)) == 0) return {};
  return normalize((traits & LIGHT_DARK_FRONT) != 0 ? -front : front);
}

}  // namespace raykiln
