// The texture maps of MTL materials, repacked into the channels that a Material expects.
#pragma once

#include <tuple>

#include "formats/obj/mtl_library.h"
#include "scene/material.h"

namespace raykiln {

class MtlMaps {
 public:
  // Decodes the images of these entries, of which some may be null.
  MtlMaps(const std::vector<const Mtl*>& entries, const std::filesystem::path& model, const MessageSink& warn);

  // Fills the material's texture slots, and adjusts the factors that they multiply.
  void apply(const Mtl& mtl, Material& material);

  std::vector<Texture> take_textures() { return std::move(textures_); }

 private:
  int find(const MtlMap& map) const;
  int with_channel(int base, int channel, int source);

  std::vector<Texture> textures_;
  std::map<std::pair<std::optional<std::filesystem::path>, std::string>, int> images_;  // by file and name
  std::map<std::tuple<int, int, int>, int> packed_;  // by the arguments of with_channel
};

}  // namespace raykiln
