// From glTF materials to Materials.
#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/primitive.h"
#include "scene/scene.h"

namespace raykiln::gltf {

struct ConvertedMaterial {
  Material material;  // its textures are indices of the file's images
  UvSources uv_sources{0, 1};
};

ConvertedMaterial convert_material(const Document& document, int index, const MessageSink& warn);

}  // namespace raykiln::gltf
