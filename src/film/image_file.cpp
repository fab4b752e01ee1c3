#include "film/image_file.h"

#include <stb_image_write.h>

#include <bit>

#include "core/built_with.h"
#include "core/error.h"
#include "core/os/files.h"
#include "film/display.h"
#include "film/exr.h"
#include "film/png.h"

namespace raykiln {
namespace {

// Collects what one of stb's writers produces.
template <class Write>
std::string written_by(Write write) {
  std::string file;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  if (write(append, &file) == 0) throw output_error("there is not enough memory to encode the image");
  return file;
}

std::string encode_display(const Image& image, ImageFormat format, const OutputSettings& settings) {
  const int width = int(image.width), height = int(image.height);
  const int channels = settings.transparent && holds_alpha(format) ? 4 : 3;
  const std::vector<uint8_t> bytes = display_bytes(image, settings, channels);
  if (format == ImageFormat::ppm)
    return netpbm_header(format, width, height).append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (format == ImageFormat::png) return encode_png(bytes, width, height, channels);
  return written_by([&](stbi_write_func* append, void* file) {
    constexpr int jpeg_quality = 95;
    return stbi_write_jpg_to_func(append, file, width, height, channels, bytes.data(), jpeg_quality);
  });
}

std::string encode_pfm(const Image& image) {
  std::string file = netpbm_header(ImageFormat::pfm, image.width, image.height);
  const size_t row_values = size_t(image.width) * 3;
  file.reserve(file.size() + image.values.size() * sizeof(float));
  for (size_t y = image.height; y-- > 0;)
    file.append(reinterpret_cast<const char*>(&image.values[y * row_values]), row_values * sizeof(float));
  return file;
}

std::string encode_hdr(Image image) {
  // stb truncates to eight bits, which would darken the picture by 0.3 %. Half a step more makes that rounding.
  for (size_t pixel = 0; pixel < image.pixel_count(); pixel++) {
    const Color color = image.color(pixel);
    if (const double peak = max_component(color); peak > 0)
      image.set_color(pixel, color + Color::all(std::ldexp(1.0, std::ilogb(peak) - 8)));
  }
  return written_by([&](stbi_write_func* append, void* file) {
    return stbi_write_hdr_to_func(append, file, int(image.width), int(image.height), 3, image.values.data());
  });
}

Image over_backdrop(const Image& image, Color backdrop) {
  Image flat(image.width, image.height);
  for (size_t pixel = 0; pixel < image.pixel_count(); pixel++)
    flat.set_color(pixel, image.color(pixel) + backdrop * (1 - image.alpha(pixel)));
  return flat;
}

}  // namespace

ImageFormat image_format_of(const std::filesystem::path& path) {
  using enum ImageFormat;
  constexpr std::pair<std::string_view, ImageFormat> formats[] = {
      {".png", png}, {".ppm", ppm}, {".jpg", jpeg}, {".jpeg", jpeg}, {".pfm", pfm}, {".exr", exr}, {".hdr", hdr}};
  if (!built_with::openexr && extension_of(path) == ".exr")
    throw usage_error("-o ", path.string(), ": this raykiln was built without OpenEXR; use .pfm or .hdr");
  std::vector<std::string_view> known;
  for (const auto& [extension, format] : formats) {
    if (extension == extension_of(path)) return format;
    known.push_back(extension);
  }
  throw usage_error("-o ", path.string(), ": the name must end in one of ", join(known, " "));
}

std::string encode_image(const Image& image, ImageFormat format, const OutputSettings& settings,
                         const AovLayers& layers) {
  using enum ImageFormat;
  if (format == png || format == ppm || format == jpeg) return encode_display(image, format, settings);
  if (image.channels == 4 && !(settings.transparent && holds_alpha(format)))
    return encode_image(over_backdrop(image, settings.backdrop.value_or(Color{})), format, settings, layers);
  if constexpr (built_with::openexr)
    if (format == exr) return encode_exr(image, layers, settings.aovs);
  return format == pfm ? encode_pfm(image) : encode_hdr(image);
}

std::string netpbm_header(ImageFormat format, uint32_t width, uint32_t height) {
  if (format == ImageFormat::ppm) return concat("P6\n", width, ' ', height, "\n255\n");
  return concat("PF\n", width, ' ', height, '\n', std::endian::native == std::endian::little ? "-1.0" : "1.0", '\n');
}

}  // namespace raykiln
