#pragma once

#include "pack/camera_rays.h"
#include "pack/lights/environment.h"
#include "pack/shapes/mesh_groups.h"
#include "pack/shapes/voxels.h"

namespace raykiln {

// The lights, their tree, and the share of light samples that each kind gets. Needs the geometry and the environment
// packed. Without `sample_emitters`, only the lights of the scene's `lights` list are sampled.
// Returns the levels of all light in the scene, given the background's.
LightLevels pack_lights(const Scene& scene, const std::vector<MeshGroup>& groups, const VoxelLights& voxel_lights,
                        const CameraRays& rays, LightLevels background, bool sample_emitters, PackedScene& packed);

}  // namespace raykiln
