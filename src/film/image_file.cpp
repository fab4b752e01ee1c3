#include "film/image_file.h"

#include <stb_image_write.h>

#include <bit>

#include "core/built_with.h"
#include "core/error.h"
#include "core/os/files.h"
#include "film/display.h"
#include "film/exr.h"
#include "film/overlay_painter.h"
#include "film/png.h"
#include "film/webp_writer.h"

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

std::string encode_deep_png(const Image& image, uint32_t channels, const OutputSettings& settings,
                            const Overlay& overlay) {
  std::vector<uint16_t> words = display_words(image, settings, channels);
  paint_overlay<uint16_t>(overlay, words, image.width, channels);
  std::vector<uint8_t> bytes(2 * words.size());
  for (size_t i = 0; i < words.size(); i++) bytes[2 * i] = uint8_t(words[i] >> 8), bytes[2 * i + 1] = uint8_t(words[i]);
  return encode_png(bytes, image.width, image.height, channels);
}

std::string encode_display(const Image& image, ImageFormat format, const OutputSettings& settings,
                           const Overlay& overlay) {
  const int width = int(image.width), height = int(image.height);
  const int channels = settings.transparent && holds_alpha(format) ? 4 : 3;
  if (format == ImageFormat::png && settings.bit_depth == 16)
    return encode_deep_png(image, channels, settings, overlay);
  std::vector<uint8_t> bytes = display_bytes(image, settings, channels);
  paint_overlay<uint8_t>(overlay, bytes, image.width, channels);
  if constexpr (built_with::webp)
    if (format == ImageFormat::webp) return encode_webp(bytes, width, height, channels);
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
  constexpr std::pair<std::string_view, ImageFormat> formats[] = {{".png", png},   {".ppm", ppm},   {".jpg", jpeg},
                                                                  {".jpeg", jpeg}, {".webp", webp}, {".pfm", pfm},
                                                                  {".exr", exr},   {".hdr", hdr}};
  if (!built_with::openexr && extension_of(path) == ".exr")
    throw usage_error("-o ", path.string(), ": this raykiln was built without OpenEXR; use .pfm or .hdr");
  if (!built_with::webp && extension_of(path) == ".webp")
    throw usage_error("-o ", path.string(), ": this raykiln was built without libwebp; use .png or .jpg");
  std::vector<std::string_view> known;
  for (const auto& [extension, format] : formats) {
    if (extension == extension_of(path)) return format;
    known.push_back(extension);
  }
  throw usage_error("-o ", path.string(), ": the name must end in one of ", join(known, " "), " .rkfilm .mp4");
}

std::string encode_image(const Image& image, ImageFormat format, const OutputSettings& settings,
                         const PictureNotes& notes) {
  using enum ImageFormat;
  if (!is_linear(format))
    return encode_display(image, format, settings, notes.overlay != nullptr ? *notes.overlay : Overlay());
  if (image.channels == 4 && !(settings.transparent && holds_alpha(format)))
    return encode_image(over_backdrop(image, settings.backdrop.value_or(Color{})), format, settings, notes);
  if constexpr (built_with::openexr)
    if (format == exr) return encode_exr(image, notes, settings.aovs);
  return format == pfm ? encode_pfm(image) : encode_hdr(image);
}

std::string encode_mask(const AovLayers& layers, uint32_t width, uint32_t height) {
  std::vector<uint8_t> bytes(layers.id.size());
  std::ranges::transform(layers.id, bytes.begin(), [](uint32_t id) { return uint8_t(id != 0 ? 255 : 0); });
  return encode_png(bytes, width, height, 1);
}

std::string netpbm_header(ImageFormat format, uint32_t width, uint32_t height) {
  if (format == ImageFormat::ppm) return concat("P6\n", width, ' ', height, "\n255\n");
  return concat("PF\n", width, ' ', height, '\n', std::endian::native == std::endian::little ? "-1.0" : "1.0", '\n');
}

}  // namespace raykiln
