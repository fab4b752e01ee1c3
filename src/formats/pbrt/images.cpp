#include "formats/pbrt/images.h"

#include "formats/images/textures.h"
#include "formats/pbrt/colors.h"

namespace raykiln::pbrt {

Color linear_texel(const Texture& texture, size_t texel, bool is_srgb) {
  Color color;
  for (int channel = 0; channel < 3; channel++)
    color[channel] =
        texture.precise.empty() ? texture.rgba[4 * texel + channel] / 255.0 : texture.precise[3 * texel + channel];
  return is_srgb && !texture.is_linear ? per_channel(color, srgb_to_linear) : color;
}

int Images::file(const Statement& statement, const std::string& name) {
  std::vector<Texture>& textures = reading_.document.scene.textures;
  const auto [entry, is_new] = files_.try_emplace(reading_.linked_file(statement, name), int(textures.size()));
  if (is_new) textures.push_back({.file = entry->first});
  return entry->second;
}

int Images::checker() {
  std::vector<Texture>& textures = reading_.document.scene.textures;
  if (!checker_) {
    checker_ = int(textures.size());
    textures.push_back(checker_texture());
  }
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
  if (reading_.is_v3 || use.channel != Channel::mean) return use.channel;
  const auto [entry, is_new] = has_alpha_.try_emplace(use.texture);
  const std::vector<uint8_t>& rgba = decoded(use.texture).rgba;
  for (size_t i = 3; is_new && !entry->second && i < rgba.size(); i += 4) entry->second = rgba[i] < 255;
  return entry->second ? Channel::alpha : Channel::mean;
}

Color Images::mean_texel(const TextureUse& use) {
  const Channel channel = channel_of(use);
  const bool is_srgb = use.is_srgb.value_or(true);
  const auto [entry, is_new] = means_.try_emplace({use.texture, is_srgb, channel});
  if (!is_new) return entry->second;

  const Texture& texture = decoded(use.texture);
  const size_t count = size_t(texture.width) * texture.height;
  Color sum;
  for (size_t i = 0; i < count; i++)
    sum += channel == Channel::alpha ? Color::all(texture.rgba[4 * i + 3] / 255.0) : linear_texel(texture, i, is_srgb);
  if (channel != Channel::own) sum = Color::all(channel == Channel::luminance ? luminance_of(sum) : mean(sum));
  return entry->second = sum / double(count);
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
