// From a glTF primitive to a posed Mesh.
#pragma once

#include <span>

#include "formats/gltf/document.h"
#include "scene/mesh.h"

namespace raykiln::gltf {

// The n of the TEXCOORD_n behind each of a Mesh's two sets.
using UvSources = std::array<int, 2>;

// The primitive must be of triangles, a strip or a fan, and have positions. It is morphed by `weights`, then skinned
// by `joints` unless there are none. The mesh's material is left to the caller.
Mesh read_primitive(const Document& document, const tinygltf::Primitive& primitive, UvSources uv_sources,
                    std::span<const double> weights, std::span<const Transform> joints);

}  // namespace raykiln::gltf
