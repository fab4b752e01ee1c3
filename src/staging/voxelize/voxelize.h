// From triangles to coloured voxels.
#pragma once

#include <cstdint>

#include "scene/scene.h"
#include "scene/voxels.h"

namespace raykiln {

// Fills every cell that a mesh instance touches, with `resolution` cells along the longest side of their box. So what
// was closed stays closed. The result does not depend on the number of threads, and its materials have no textures.
VoxelAsset voxelize(const Scene& scene, int32_t resolution);

// The model with voxels in place of its meshes, if it has any. Its cameras and lights stay.
Scene voxelized(Scene model, int32_t resolution);

}  // namespace raykiln
