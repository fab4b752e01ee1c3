#pragma once

#include "accel/bvh/kept_tree.h"
#include "pack/packed_world.h"
#include "scene/shot.h"

namespace raykiln {

// What packing needs to know of the device.
struct PackTarget {
  bool is_cpu = true;
  uint32_t lanes = 1;

  auto operator<=>(const PackTarget&) const = default;  // NOLINT(modernize-use-nullptr): it means the 0 in <=>
};

// All that is the same in every view. It uses the world up, so as not to hold a large one twice.
PackedWorld pack_world(World world, PackTarget target = {}, KeptTree* kept = nullptr);

// The world of a scene's own picture, for checks that trace rays of their own.
inline PackedWorld pack_scene(Scene scene, const Settings& settings, PackTarget target = {}) {
  return pack_world(std::move(*shot_of(std::move(scene), settings).world), target);
}

}  // namespace raykiln
