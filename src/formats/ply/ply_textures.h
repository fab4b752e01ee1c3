// The textures of a PLY mesh, as MeshLab writes them: named in comments, and chosen by each face's texnumber.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/read_context.h"
#include "scene/scene.h"

namespace raykiln {

struct PlyBody {
  Mesh mesh;
  Vec3 origin;                         // of its positions
  std::vector<float> texture_numbers;  // none, or one for each triangle
};

// With a mesh and a material for each texture that is used.
Scene textured_scene(PlyBody body, const std::vector<std::string>& texture_names, const std::filesystem::path& path,
                     const ReadContext& context);

}  // namespace raykiln
