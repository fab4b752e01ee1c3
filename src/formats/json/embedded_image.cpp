#include "formats/json/embedded_image.h"

#include <bit>

#include "formats/options/values.h"
#include "formats/text/uri.h"

namespace raykiln {
namespace {

std::string tga_bytes(const Texture& texture) {
  if (std::max(texture.width, texture.height) > UINT16_MAX) throw BadValue("a texture is too large to be embedded");
  constexpr char true_color = 2, bits = 32, top_first_with_alpha = 0x28;
  std::string bytes(12, '\0');
  bytes[2] = true_color;
  for (const uint32_t side : {texture.width, texture.height}) bytes += {char(side), char(side >> 8)};
  bytes += {bits, top_first_with_alpha};
  for (size_t first = 0; first < texture.rgba.size(); first += 4)
    for (const size_t channel : {2, 1, 0, 3}) bytes += char(texture.rgba[first + channel]);
  return bytes;
}

std::string pfm_bytes(const Texture& texture) {
  const int byte_order = std::endian::native == std::endian::little ? -1 : 1;
  std::string bytes = concat("PF\n", texture.width, ' ', texture.height, '\n', byte_order, '\n');
  const size_t row = size_t(3) * texture.width;
  for (size_t y = texture.height; y > 0; y--)
    bytes.append(reinterpret_cast<const char*>(&texture.precise[(y - 1) * row]), row * sizeof(float));
  return bytes;
}

}  // namespace

std::string data_uri_of(const Texture& texture) {
  return texture.precise.empty() ? gltf::encode_data_uri("image/x-tga", tga_bytes(texture))
                                 : gltf::encode_data_uri("image/x-portable-floatmap", pfm_bytes(texture));
}

}  // namespace raykiln
