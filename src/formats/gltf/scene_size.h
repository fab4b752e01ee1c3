// What a file's nodes ask for, counted before any of it is built.
#pragma once

#include "formats/gltf/pose.h"

namespace raykiln::gltf {

// Throws if these nodes need more instances or larger meshes than the limits allow.
void check_scene_size(const Document& document, const Pose& pose, const std::vector<int>& nodes);

}  // namespace raykiln::gltf
