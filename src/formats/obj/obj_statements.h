// The statements of an OBJ file, checked but not yet made into meshes.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "core/color.h"
#include "core/error.h"

namespace raykiln {

// Indices from 0.
struct ObjCorner {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t position = 0, uv = none, normal = none;

  bool operator==(const ObjCorner&) const = default;
};

struct ObjFace {
  uint32_t corner_count = 0;
  uint32_t smoothing_group = 0;  // flat when 0
};

// All the faces, points and lines of one material.
struct ObjSurface {
  std::string material;  // empty before the first usemtl
  std::vector<ObjFace> faces;
  std::vector<ObjCorner> corners;  // of each face in turn
  std::vector<uint32_t> points;
  std::vector<std::array<uint32_t, 2>> lines;
};

struct ObjFile {
  Vec3 origin;  // of the positions
  std::vector<Vec3f> positions, normals;
  std::vector<std::array<float, 2>> uvs;
  std::vector<std::array<float, 4>> colors;  // none, or one for each position
  std::vector<ObjSurface> surfaces;          // at least one, and none is empty
  std::vector<std::string> library_lines;    // what follows each mtllib
};

// A comment after a name needs blanks round its sign, because 3ds Max calls materials "Material #25".
std::string_view without_comment(std::string_view name);

ObjFile read_obj_statements(const std::filesystem::path& path, const MessageSink& warn);

}  // namespace raykiln
