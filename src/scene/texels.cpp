#include "scene/texels.h"

#include "scene/material_parameters.h"

namespace raykiln {

double channel_of(const Texel& texel, Channel channel) {
  const Color color{texel[0], texel[1], texel[2]};
  if (channel == Channel::luminance) return dot(color, {0.2126, 0.7152, 0.0722});
  return channel == Channel::mean ? mean(color) : texel[int(channel) - int(Channel::red)];
}

bool has_alpha(const Texture& texture) {
  for (size_t i = 3; i < texture.rgba.size(); i += 4)
    if (texture.rgba[i] != 255) return true;
  return false;
}

Texel linear_texel(const Texture& texture, size_t index, bool is_srgb) {
  static const std::array<double, 256> from_srgb = [] {
    std::array<double, 256> table{};
    for (size_t i = 0; i < table.size(); i++) table[i] = srgb_to_linear(double(i) / 255);
    return table;
  }();
  const bool decodes = is_srgb && !texture.is_linear;
  Texel texel{1, 1, 1, 1};
  if (texture.precise.empty()) {
    const uint8_t* bytes = &texture.rgba[4 * index];
    for (size_t i = 0; i < 4; i++) texel[i] = decodes && i < 3 ? from_srgb[bytes[i]] : bytes[i] / 255.0;
  } else {
    const float* values = &texture.precise[3 * index];
    for (size_t i = 0; i < 3; i++) texel[i] = decodes ? srgb_to_linear(values[i]) : values[i];
  }
  return texel;
}

Texel used_texel(const Texture& texture, size_t index, const TextureUse& use, TextureSlot slot) {
  Texel texel = linear_texel(texture, index, use.is_srgb.value_or(texture_slots[size_t(slot)].is_srgb));
  const bool is_one_channel = use.channel != Channel::own;
  if (is_one_channel) texel.fill(channel_of(texel, use.channel));
  for (int i = 0; i < 3; i++)
    texel[i] = std::pow(std::max(std::lerp(use.low[i], use.high[i], texel[i]), 0.0), use.power);
  if (is_one_channel) texel[3] = texel[0];
  return texel;
}

TexelBytes used_bytes(const Texture& texture, size_t index, const TextureUse& use, TextureSlot slot) {
  const bool changes_texels =
      use.is_srgb || use.channel != Channel::own || use.low != Color{} || use.high != Color::all(1) || use.power != 1;
  if (changes_texels || !texture.precise.empty())
    return to_bytes(used_texel(texture, index, use, slot), texture_slots[size_t(slot)].is_srgb);
  const uint8_t* bytes = &texture.rgba[4 * index];
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

TexelBytes to_bytes(const Texel& texel, bool as_srgb) {
  TexelBytes bytes{};
  for (size_t i = 0; i < 4; i++) {
    const double value = texel[i] > 0 ? std::min(texel[i], 1.0) : 0;
    bytes[i] = uint8_t(std::lround(255 * (as_srgb && i < 3 ? linear_to_srgb(value) : value)));
  }
  return bytes;
}

}  // namespace raykiln
