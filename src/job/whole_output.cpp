#include "job/whole_output.h"

#include <stb_image.h>

#include <climits>

#include "core/built_with.h"
#include "core/os/files.h"
#include "film/exr.h"
#include "film/film_file.h"
#include "film/png.h"
#include "film/webp_writer.h"
#include "formats/images/radiance_hdr.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

bool is_whole_netpbm(std::string_view file, ImageFormat format, Tiling size) {
  const std::string header = netpbm_header(format, size.width, size.height);
  const size_t pixel_bytes = format == ImageFormat::ppm ? 3 : 3 * sizeof(float);
  return file.starts_with(header) && file.size() == header.size() + pixel_bytes * size.width * size.height;
}

bool is_whole_jpeg(std::string_view file, Tiling size) {
  if (!file.starts_with("\xff\xd8") || !file.ends_with("\xff\xd9")) return false;
  int width = 0, height = 0;
  stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), int(std::min<size_t>(file.size(), INT_MAX)),
                        &width, &height, nullptr);
  return size == Tiling{uint32_t(width), uint32_t(height)};
}

bool is_whole_hdr(std::string_view file, Tiling size) {
  try {
    const Image image = decode_radiance_hdr(file);
    return size == Tiling{image.width, image.height};
  } catch (const BadValue&) {
    return false;
  }
}

bool is_whole_film(std::string_view file, Tiling size, Shard shard) {
  try {
    const RenderState state = decode_film_file(file, "");
    return state.is_finished && state.film.tiling() == size && state.shard == shard;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

bool is_whole(const Output& output, uint32_t width, uint32_t height, Shard shard) {
  if (output.is_stream() || !file_id(output.path)) return false;
  const std::string file = read_file(output.path);
  const Tiling size{width, height};
  if (!output.format) return is_whole_film(file, size, shard);
  switch (*output.format) {
    case ImageFormat::png: return is_whole_png(file, width, height);
    case ImageFormat::ppm:
    case ImageFormat::pfm: return is_whole_netpbm(file, *output.format, size);
    case ImageFormat::jpeg: return is_whole_jpeg(file, size);
    case ImageFormat::webp:
      if constexpr (built_with::webp) return is_whole_webp(file, width, height);
      break;
    case ImageFormat::hdr: return is_whole_hdr(file, size);
    case ImageFormat::exr:
      if constexpr (built_with::openexr) return is_whole_exr(file, width, height);
  }
  return false;
}

}  // namespace raykiln
