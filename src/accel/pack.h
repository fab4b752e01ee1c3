#pragma once

#include "accel/packed_scene.h"
#include "scene/settings.h"

namespace raykiln {

// Takes the scene by value, since it adds to it and moves it into the coordinates that the device works in.
PackedScene pack_scene(Scene scene, const Settings& settings);

}  // namespace raykiln
