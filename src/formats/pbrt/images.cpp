#include "formats/pbrt/images.h"

#include "formats/images/textures.h"
#include "formats/pbrt/colors.h"

namespace raykiln::pbrt {

Color Texels::at(uint32_t x, uint32_t y) const {
  static const std::array<double, 256> from_srgb = [] {
    std::array<double, 256> table{};
    for (size_t byte = 0; byte < table.size(); byte++) table[byte] = srgb_to_linear(double(byte) / 255);
    return table;
  }();
  const size_t texel = size_t(y) * image->width + x;
  if (channel == Channel::alpha) return Color::all(image->rgba[4 * texel + 3] / 255.0);
  Color color;
  for (int c = 0; c < 3; c++) {
    if (image->precise.empty())
      color[c] = is_srgb ? from_srgb[image->rgba[4 * texel + c]] : image->rgba[4 * texel + c] / 255.0;
    else
      color[c] = is_srgb ? srgb_to_linear(image->precise[3 * texel + c]) : image->precise[3 * texel + c];
  }
  return channel == Channel::own ? color : Color::all(channel == Channel::mean ? mean(color) : luminance_of(color));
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
  const std::vector<uint8_t>& rgba = decoded(use.texture).rgba;
  for (size_t i = 3; is_new && !entry->second && i < rgba.size(); i += 4) entry->second = rgba[i] < 255;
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
