// Loop's subdivision surfaces, with the weights that pbrt uses.
#pragma once

#include "scene/mesh.h"

namespace raykiln::pbrt {

// Splits each triangle `levels` times, moves the vertices onto the limit surface, and gives them normals.
void subdivide(Mesh& mesh, int levels);

}  // namespace raykiln::pbrt
