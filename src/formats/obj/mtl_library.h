// Finding and parsing the MTL files of an OBJ file.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/vector.h"
#include "formats/linked_file.h"

namespace raykiln {

struct MtlMap {
  std::string name;  // empty where the material has no such map
  Link link;
  Vec3f scale{1, 1, 1}, offset;
  float bump_multiplier = 1;
  bool clamp = false;
};

// A material as its file gives it.
struct Mtl {
  std::string name;
  int illum = 2;
  std::optional<Vec3f> diffuse;
  Vec3f specular, emission, transmittance;
  float shininess = 1, ior = 1, opacity = 1;
  float roughness = -1, metallic = -1;  // negative where the file does not give them
  float clearcoat = 0, clearcoat_roughness = 0;
  MtlMap diffuse_map, opacity_map, emission_map, roughness_map, metallic_map, normal_map, bump_map;
};

struct MtlLibrary {
  std::map<std::string, Mtl> materials;
  bool complete = true;  // every file was read
};

// Each line names one file, perhaps with spaces, or several.
MtlLibrary read_mtl_library(const std::filesystem::path& obj_path, const std::vector<std::string>& library_lines,
                            const ReadContext& context);

}  // namespace raykiln
