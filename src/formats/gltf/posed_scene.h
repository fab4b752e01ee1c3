#pragma once

#include "formats/gltf/pose.h"
#include "scene/scene.h"

namespace raykiln::gltf {

// The default scene in a pose. Its materials name images until load_textures has seen them.
Scene posed_scene(const Document& document, const Pose& pose, const MessageSink& warn);

}  // namespace raykiln::gltf
