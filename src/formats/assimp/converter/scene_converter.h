// From a scene of assimp to glTF: meshes, their instances, skins, and the animation of nodes.
#pragma once

#include <assimp/scene.h>
#include <string>

namespace raykiln {

// `extension` tells the format that it was read from. Cameras and lights are left out, since those of a model's file
// are seldom meant for it.
std::string glb_of(const aiScene& scene, const std::string& extension);

}  // namespace raykiln
