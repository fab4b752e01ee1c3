// From the materials of assimp, which are mostly Phong's, to those of glTF.
#pragma once

#include <assimp/scene.h>

#include "formats/assimp/converter/glb_builder.h"

namespace raykiln {

// A mesh with colours of its own would be tinted by its material's, so that is `whitened`. Returns its index.
size_t add_converted_material(GlbBuilder& glb, const aiScene& scene, const aiMaterial& material, bool whitened);

float linear_channel(float srgb);

}  // namespace raykiln
