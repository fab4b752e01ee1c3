// Tangents for normal maps, by the rules of MikkTSpace, which bakers follow and glTF prescribes (Mikkelsen 2008).
#pragma once

#include "scene/scene.h"

namespace raykiln {

// For each mesh that has a normal map or anisotropy, and no tangents. They follow the map's u after its transform. A
// vertex is split where the map is mirrored.
void add_missing_tangents(Scene& scene);

}  // namespace raykiln
