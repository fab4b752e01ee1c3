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
  enable_all({&f.quads, &f.pbr, &f.light_tree, &f.environment_map, &f.samples_environment});
  enable_together({&f.mirror, &f.glass, &f.transmission, &f.clearcoat});
  enable_together({&f.spheres, &f.sphere_lights, &f.quad_lights, &f.point_lights, &f.suns});
  return features;
}

}  // namespace raykiln
