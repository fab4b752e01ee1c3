#pragma once

#include "formats/json/node.h"
#include "formats/model_library.h"

namespace raykiln {

// Adds the `materials` and `objects` of a scene file to the scene.
void read_objects(const Node& root, ModelLibrary& models, Scene& scene);

}  // namespace raykiln
