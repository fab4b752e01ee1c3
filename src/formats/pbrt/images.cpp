#include "formats/pbrt/images.h"

#include "formats/images/textures.h"
#include "scene/texels.h"

namespace raykiln::pbrt {

Color Texels::at(uint32_t x, uint32_t y) const {
  const Texel texel = linear_texel(*image, size_t(y) * image->width + x, is_srgb);
  return channel == Channel::own ? Color{texel[0], texel[1], texel[2]} : Color::all(channel_of(texel, channel));
}

int Images::add(Texture texture) {
  std::vector<Texture>& textures = reading_.document.scene.textures;
  textures.push_back(std::move(texture));
  return int(textures.size() - 1);
}

int Images::file(const Statement& statement, const std::string& name) {
  const auto [entry, is_new] = files_.try_emplace(reading_.linked_file(statement, name));
  if (is_new) entry->second = add({.file = entry->first});
  return entry->second;
}

int Images::checker() {
  if (!checker_) checker_ = add(checker_texture());
  return *checker_;
}

const Texture& Images::decoded(int index) {
  Texture& texture = reading_.document.scene.textures[index];
  if (texture.width > 0) return texture;
  std::vector<Texture> alone{texture};
  load_texture_files(alone, reading_.path);
  return texture = std::move(alone[0]);
}

// For a number, pbrt 4 takes an image's alpha where that is not opaque throughout.
Channel Images::channel_of(const TextureUse& use) {
  if (use.channel != Channel::mean) return use.channel;
  const auto [entry, is_new] = has_alpha_.try_emplace(use.texture);
  if (is_new) entry->second = has_alpha(decoded(use.texture));
  return entry->second ? Channel::alpha : Channel::mean;
}

Texels Images::texels(const TextureUse& use) {
  const Texture& image = decoded(use.texture);
  return {&image, use.is_srgb.value_or(true) && !image.is_linear, channel_of(use)};
}

const TexelSummary& Images::summary(const TextureUse& use) {
  const Texels all = texels(use);
  const auto [entry, is_new] = summaries_.try_emplace({use.texture, all.is_srgb, all.channel});
  TexelSummary& summary = entry->second;
  if (!is_new) return summary;
  Color sum;
  for (uint32_t y = 0; y < all.image->height; y++)
    for (uint32_t x = 0; x < all.image->width; x++) {
      const Color texel = all.at(x, y);
      sum += texel;
      summary.least = min(summary.least, texel);
      summary.greatest = max(summary.greatest, texel);
    }
  summary.mean = sum / (double(all.image->width) * all.image->height);
  return summary;
}

void Images::finish() {
  Scene& scene = reading_.document.scene;
  load_texture_files(scene.textures, reading_.path);
  for (Material& material : scene.materials)
    for (TextureUse& use : material.textures)
      if (use.texture >= 0) use.channel = channel_of(use);
  prune_textures(scene);
}

}  // namespace raykiln::pbrt
