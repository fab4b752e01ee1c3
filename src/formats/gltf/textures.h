// The textures of glTF materials.
#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/primitive.h"
#include "scene/scene.h"

namespace raykiln::gltf {

// Its texture is an index of the file's images, or none. `transform` is KHR_texture_transform.
TextureUse texture_use(const Document& document, int index, int uv_set, const Properties& transform,
                       const MessageSink& warn);

// A Mesh has two UV sets, so TEXCOORD_2 and higher take the place of one that the material does not use.
UvSources assign_uv_sets(const Document& document, Material& material, const MessageSink& warn);

// Decodes the images that the scene's materials use, and points the materials at them.
void load_textures(const Document& document, Scene& scene, const MessageSink& warn);

}  // namespace raykiln::gltf
