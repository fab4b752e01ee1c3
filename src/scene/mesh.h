// Triangle meshes and their placements.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/transform.h"

namespace raykiln {

// Triangles of one material, counter-clockwise from the front. Positions are finite and indices are in range.
// Every other attribute is either empty or given for each position.
struct Mesh {
  std::vector<Vec3f> positions;
  std::vector<Vec3f> normals;
  std::vector<std::array<float, 4>> tangents;  // the fourth value is the sign of the bitangent, as in glTF
  std::array<std::vector<std::array<float, 2>>, 2> uvs;
  std::vector<std::array<float, 4>> colors;  // linear RGB and alpha, which multiply the material's
  std::vector<std::array<uint32_t, 3>> triangles;
  uint32_t material = 0;
};

// Moves a vertex with its normal and tangent.
void transform_vertex(Mesh& mesh, size_t vertex, const Transform& transform);

// A mirroring transform keeps the front of each triangle on the same side of the surface.
struct Instance {
  uint32_t mesh = 0;
  Transform transform;
  std::optional<uint32_t> material;  // replaces the mesh's material and its vertex colours
  uint32_t name = 0;
};

}  // namespace raykiln
