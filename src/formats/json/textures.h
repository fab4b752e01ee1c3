#pragma once

#include <filesystem>
#include <map>

#include "formats/json/node.h"
#include "scene/material.h"

namespace raykiln {

// Reads the textures of one scene. An image that is named several times is added to `textures` once.
class JsonTextures {
 public:
  explicit JsonTextures(std::vector<Texture>& textures) : textures_(textures) {}

  TextureUse read_use(const Node& node, TextureSlot slot);

 private:
  TextureUse read_source(const Node& node);
  int texture_in(const Node& file);
  int texture_of_kind(const Texture& texture);

  std::vector<Texture>& textures_;
  std::map<std::string, int> by_file_;
  std::map<TextureKind, int> by_kind_;
  std::map<int, bool> has_alpha_;
  uint64_t texels_ = 0;
};

}  // namespace raykiln
