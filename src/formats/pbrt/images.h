// The image files of a pbrt scene. They are decoded together at the end, unless their texels are needed sooner.
#pragma once

#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

// What a use takes of an image, before its range is applied. It holds until the scene gets another texture.
struct Texels {
  const Texture* image;
  bool is_srgb;
  Channel channel;

  Color at(uint32_t x, uint32_t y) const;
};

struct TexelSummary {
  Color mean, least = Color::all(infinity), greatest = Color::all(-infinity);
};

class Images {
 public:
  explicit Images(Reading& reading) : reading_(reading) {}

  // Each gives an index into the scene's textures.
  int file(const Statement& statement, const std::string& name);
  int checker();
  int add(Texture texture);

  Texels texels(const TextureUse& use);
  const TexelSummary& summary(const TextureUse& use);

  void finish();

 private:
  const Texture& decoded(int index);
  Channel channel_of(const TextureUse& use);

  Reading& reading_;
  std::map<std::filesystem::path, int> files_;
  std::optional<int> checker_;
  std::map<int, bool> has_alpha_;
  std::map<std::tuple<int, bool, Channel>, TexelSummary> summaries_;
};

}  // namespace raykiln::pbrt
