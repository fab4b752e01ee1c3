// Cameras and punctual lights, which both look down their node's -Z axis and ignore its scale.
#pragma once

#include "formats/gltf/document.h"
#include "scene/scene.h"

namespace raykiln::gltf {

// Each adds what the node has, if anything. Lights stay in the file's units.
void add_camera(const Document& document, const tinygltf::Node& node, const Transform& world, Scene& scene);
void add_light(const Document& document, const tinygltf::Node& node, const Transform& world, Scene& scene);

}  // namespace raykiln::gltf
