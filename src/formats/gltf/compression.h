// Undoing meshopt and Draco compression, after which a file reads like any other.
#pragma once

#include "formats/gltf/document.h"
#include "formats/gltf/extensions.h"

namespace raykiln::gltf {

// The bytes of a buffer view that has EXT_meshopt_compression with these properties.
std::string decode_meshopt(const Document& document, const Properties& properties, std::string_view packed);

// Points each primitive that has KHR_draco_mesh_compression at new accessors, which hold its decoded data.
void decode_draco_primitives(Document& document);

}  // namespace raykiln::gltf
