#include "pack/materials/casters.h"

#include "pack/shapes/pieces.h"
#include "shared/material_records.h"

namespace raykiln {
namespace {

bool may_be_finer(const Material& m, double roughness, TextureSlot slot, double limit) {
  return roughness <= limit || m.texture(slot).texture >= 0;
}

bool may_cast(const Material& m) {
  using enum MaterialType;
  if (m.type == diffuse || m.type == unlit || m.type == invisible) return false;
  const double roughest = m.transmits()                             ? ROUGHEST_GLASS_THAT_CASTS
                          : m.type == conductor || m.metallic > 0.1 ? ROUGHEST_METAL_THAT_CASTS
                                                                    : ROUGHEST_COAT_THAT_CASTS;
  return m.type == mirror || may_be_finer(m, m.roughness, TextureSlot::roughness, roughest) ||
         m.texture(TextureSlot::metallic_roughness).texture >= 0 ||
         (m.clearcoat > 0 &&
          may_be_finer(m, m.clearcoat_roughness, TextureSlot::clearcoat_roughness, ROUGHEST_COAT_THAT_CASTS));
}

}  // namespace

Box caster_bounds(Scene& scene) {
  std::vector<bool> casts;
  for (const Material& m : scene.materials)
    casts.push_back(m.type == MaterialType::mix ? casts[m.parts[0]] || casts[m.parts[1]] : may_cast(m));
  Box box;
  for (const Piece& piece : find_pieces(scene, casts)) box.extend(piece.box);
  return box;
}

}  // namespace raykiln
