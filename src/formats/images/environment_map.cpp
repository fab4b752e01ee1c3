#include "formats/images/environment_map.h"

#include "core/error.h"
#include "formats/images/float_image.h"
#include "formats/images/image_decode.h"
#include "formats/images/radiance_hdr.h"
#include "formats/input.h"
#include "formats/options/values.h"
#include "scene/texels.h"

namespace raykiln {
namespace {

Image decode_integer_map(std::string_view bytes, bool is_srgb) {
  if (const ImageSize size = image_size(bytes); size.texels() > 0)
    check_map_size(int64_t(size.width), int64_t(size.height));
  const Texture texture = decode_texture(bytes, true);
  Image map(texture.width, texture.height);
  for (size_t i = 0; i < map.pixel_count(); i++) {
    const Texel texel = linear_texel(texture, i, is_srgb);
    map.set_color(i, {texel[0], texel[1], texel[2]});
  }
  return map;
}

}  // namespace

Image read_environment_map(const std::filesystem::path& path, bool is_srgb) {
  const std::string bytes = read_input(path);
  Image image;
  try {
    const FloatImageFormat* format = float_image_format(bytes);
    image = format != nullptr ? format->decode(bytes) : decode_integer_map(bytes, is_srgb);
  } catch (const std::exception& fault) {
    throw input_error("cannot use ", path.string(), " as a background: ", fault.what());
  }
  for (float& value : image.values)
    if (!std::isfinite(value) || value < 0) value = 0;
  return image;
}

}  // namespace raykiln
