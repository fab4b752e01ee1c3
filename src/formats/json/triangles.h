// A mesh that is written out in the scene.
#pragma once

#include "formats/json/shapes.h"

namespace raykiln {

void add_triangles(const Node& node, const MaterialOf& material_of, Scene& scene);

}  // namespace raykiln
