#include "pack/features.h"

#include <algorithm>
#include <initializer_list>

namespace raykiln {
namespace {

void enable_all(std::initializer_list<bool*> group) {
  for (bool* feature : group) *feature = true;
}

void enable_together(std::initializer_list<bool*> group) {
  if (std::ranges::any_of(group, [](const bool* feature) { return *feature; })) enable_all(group);
}

}  // namespace

Features coarsened(Features features) {
  Features& f = features;
  if (!f.meshes && !f.voxels) return features;
  enable_all({&f.quads, &f.light_tree, &f.environment_map, &f.samples_environment});
  if (f.faceted || f.principled || f.sides) {  // as other renderers' scenes have, which seldom need pbr
    enable_all({&f.faceted, &f.sides, &f.glass});
    enable_together({&f.mixes, &f.bump, &f.rich_textures, &f.anisotropy});
  } else {
    f.pbr = true;
    enable_together({&f.sheen, &f.iridescence, &f.diffuse_transmission, &f.anisotropy, &f.rich_textures});
    enable_together({&f.mirror, &f.glass, &f.transmission, &f.clearcoat, &f.absorption, &f.media});
    if (f.sheen || f.clear_walls)
      enable_all({&f.mirror, &f.glass, &f.transmission, &f.clearcoat, &f.absorption, &f.media, &f.spheres});
  }
  enable_together({&f.spheres, &f.sphere_lights, &f.quad_lights, &f.point_lights, &f.suns});
  return features;
}

}  // namespace raykiln
