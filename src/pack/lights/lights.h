#pragma once

#include "pack/shapes/mesh_groups.h"
#include "pack/shapes/voxels.h"
#include "scene/camera_rays.h"

namespace raykiln {

// The lights and their tree. Needs the geometry packed. Without `sample_emitters`, only the lights of the scene's
// `lights` list are sampled. Until a view shares out the light samples, each probability is the level of that light.
LightLevels pack_lights(const Scene& scene, const std::vector<MeshGroup>& groups, const VoxelLights& voxel_lights,
                        const CameraRays& rays, bool sample_emitters, PackedWorld& packed);

}  // namespace raykiln
