// The image files of a pbrt scene. They are decoded together at the end, unless their texels are needed sooner.
#pragma once

#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

class Images {
 public:
  explicit Images(Reading& reading) : reading_(reading) {}

  // Each gives an index into the scene's textures.
  int file(const Statement& statement, const std::string& name);
  int checker();

  const Texture& decoded(int index);
  // Before the use's range is applied.
  Color mean_texel(const TextureUse& use);

  void finish();

 private:
  Channel channel_of(const TextureUse& use);

  Reading& reading_;
  std::map<std::filesystem::path, int> files_;
  std::optional<int> checker_;
  std::map<int, bool> has_alpha_;
  std::map<std::tuple<int, bool, Channel>, Color> means_;
};

Color linear_texel(const Texture& texture, size_t texel, bool is_srgb);

}  // namespace raykiln::pbrt
