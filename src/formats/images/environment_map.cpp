#include "formats/images/environment_map.h"

#include "core/error.h"
#include "formats/images/float_image.h"
#include "formats/images/image_decode.h"
#include "formats/images/radiance_hdr.h"
#include "formats/input.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

Image decode_srgb_map(std::string_view bytes) {
  if (const ImageSize size = image_size(bytes); size.texels() > 0)
    check_map_size(int64_t(size.width), int64_t(size.height));
  const Texture texture = decode_texture(bytes, true);
  Image map(texture.width, texture.height);
  std::array<float, 256> from_byte{};
  for (size_t byte = 0; byte < from_byte.size(); byte++) from_byte[byte] = float(srgb_to_linear(double(byte) / 255));
  for (size_t i = 0; i < map.values.size(); i++)
    map.values[i] =
        texture.precise.empty() ? from_byte[texture.rgba[i + i / 3]] : float(srgb_to_linear(texture.precise[i]));
  return map;
}

}  // namespace

Image read_environment_map(const std::filesystem::path& path) {
  const std::string bytes = read_input(path);
  Image image;
  try {
    const FloatImageFormat* format = float_image_format(bytes);
    image = format != nullptr ? format->decode(bytes) : decode_srgb_map(bytes);
  } catch (const std::exception& fault) {
    throw input_error("cannot use ", path.string(), " as a background: ", fault.what());
  }
  for (float& value : image.values)
    if (!std::isfinite(value) || value < 0) value = 0;
  return image;
}

}  // namespace raykiln
