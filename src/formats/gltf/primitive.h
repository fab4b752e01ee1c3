// From a glTF primitive to a posed Mesh.
#pragma once

#include <functional>
#include <span>

#include "formats/gltf/document.h"
#include "formats/wires.h"
#include "scene/mesh.h"

namespace raykiln::gltf {

// The n of the TEXCOORD_n behind each of a Mesh's two sets.
using UvSources = std::array<int, 2>;

struct PlacedMesh {
  Mesh mesh;
  Vec3 origin;  // of its positions
};

// Moves each vertex by its own transform, and keeps the detail however far they take it.
PlacedMesh moved(Mesh mesh, const std::function<Transform(size_t vertex)>& transform_of);

// The primitive must have positions, and gives only vertices if it is of points or lines. It is morphed by `weights`,
// then skinned by `joints` unless there are none. The mesh's material is left to the caller.
PlacedMesh read_primitive(const Document& document, const tinygltf::Primitive& primitive, UvSources uv_sources,
                          std::span<const double> weights, std::span<const Transform> joints);

// For a primitive of points or lines, with the vertices that it has given.
Wires wires_of(const Document& document, const tinygltf::Primitive& primitive, Mesh vertices);

}  // namespace raykiln::gltf
