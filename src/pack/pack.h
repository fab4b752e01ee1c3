#pragma once

#include "pack/packed_scene.h"
#include "scene/settings.h"

namespace raykiln {

// What packing needs to know of the device.
struct PackTarget {
  bool is_cpu = true;
  uint32_t lanes = 1;
};

// Takes the scene by value, since it adds to it and moves it into the coordinates that the device works in.
PackedScene pack_scene(Scene scene, const Settings& settings, PackTarget target = {});

}  // namespace raykiln
