#pragma once

#include "scene/scene.h"

namespace raykiln {

// One mesh may hold several bodies. This gives those of unlike size a mesh each, where the material is `wanted`.
void split_meshes_by_size(Scene& scene, const std::vector<bool>& wanted);

}  // namespace raykiln
