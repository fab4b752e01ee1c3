#include "formats/images/image_decode.h"

#include <stb_image.h>

#include <climits>
#include <cstdlib>

#include "core/built_with.h"
#include "formats/images/float_image.h"
#include "formats/images/stb_decode.h"
#include "formats/images/webp.h"
#include "formats/options/values.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

bool is_webp(std::string_view file) {
  return file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP";
}

bool is_png(std::string_view file) {
  return file.size() > 24 && file.starts_with("\x89PNG") && file.substr(12, 4) == "IHDR";
}

Texture float_texture(Image image) {
  for (float& value : image.values)
    if (!std::isfinite(value)) value = 0;
  return {.width = image.width, .height = image.height, .precise = std::move(image.values), .is_linear = true};
}

// Empty if the file is damaged.
Texture integer_texture(std::string_view file, bool keeps_16_bits) {
  if (is_webp(file)) {
    if constexpr (built_with::webp) return decode_webp(file);
    throw BadValue("it is WebP, which this raykiln was built without");
  }
  // Nothing packs tighter than a one-bit PNG at deflate's best ratio, so a header that claims more is false.
  constexpr uint64_t most_texels_per_byte = uint64_t(8) * 1032;
  const uint64_t texels = image_size(file).texels();
  if (texels == 0 || texels > most_texels_per_byte * file.size()) return {};
  constexpr size_t png_bit_depth = 24;
  if (keeps_16_bits && is_png(file) && file[png_bit_depth] == 16)
    if (Texture texture = decode_16_bits_with_stb(file, texels); texture.width > 0) return texture;
  return decode_with_stb(file, texels);
}

}  // namespace

ImageSize image_size(std::string_view file) {
  if (const FloatImageFormat* format = float_image_format(file)) {
    try {
      const auto [width, height] = format->size(file);
      return {width, height};
    } catch (const std::exception&) {
      return {};  // decoding it will say why
    }
  }
  // stb_image does not tell the size of a PNG that is too large for it.
  if (is_png(file)) return {load<uint32_t>(&file[16], std::endian::big), load<uint32_t>(&file[20], std::endian::big)};
  if constexpr (built_with::webp)
    if (is_webp(file)) return {webp_size(file)[0], webp_size(file)[1]};
  int width = 0, height = 0, channels = 0;
  const int size = int(std::min<size_t>(file.size(), INT_MAX));
  if (stbi_info_from_memory(reinterpret_cast<const uint8_t*>(file.data()), size, &width, &height, &channels) == 0)
    return {};
  // A BMP that is stored from the top has a negative height.
  return {uint64_t(std::abs(int64_t(width))), uint64_t(std::abs(int64_t(height)))};
}

Texture decode_texture(std::string_view file, bool keeps_16_bits) {
  if (const FloatImageFormat* format = float_image_format(file)) return float_texture(format->decode(file));
  Texture texture = integer_texture(file, keeps_16_bits);
  if (texture.width == 0)
    throw BadValue("it is damaged, or is not a PNG, JPEG, WebP, TGA, BMP, Radiance, OpenEXR or PFM image");
  return texture;
}

}  // namespace raykiln
