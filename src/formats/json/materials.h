#pragma once

#include <filesystem>
#include <map>

#include "formats/json/node.h"
#include "scene/material.h"

namespace raykiln {

// Reads the materials of one scene. An image that several of them name is added to `textures` once.
class JsonMaterials {
 public:
  explicit JsonMaterials(std::vector<Texture>& textures) : textures_(textures) {}

  Material read(const Node& node);

 private:
  void read_textures(const Node& node, Material& material);
  TextureUse read_use(const Node& node);
  int texture_in(const Node& file);

  std::vector<Texture>& textures_;
  std::map<std::filesystem::path, int> by_file_;
  uint64_t texels_ = 0;
};

}  // namespace raykiln
