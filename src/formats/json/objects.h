#pragma once

#include "formats/json/node.h"
#include "scene/scene.h"

namespace raykiln {

// Adds the `materials` and `objects` of a scene file to the scene.
void read_objects(const Node& root, Scene& scene);

}  // namespace raykiln
