#include "film/denoiser.h"

#include <algorithm>

#include "core/error.h"
#include "core/threads.h"
#include "film/oidn_library.h"

namespace raykiln {
namespace {

// The library's calls return nothing; it keeps the first error until it is asked.
void throw_if_failed(void* device) {
  const char* message = nullptr;
  if (const int code = oidn_library().get_device_error(device, &message); code != OidnLibrary::no_error)
    throw device_error("Open Image Denoise failed: ", message != nullptr ? message : concat("error ", code));
}

// The network pads a picture with black, which spoils one that is nothing but border.
constexpr uint32_t shortest_side = 32;

// Crops the picture, or continues it with mirror images of itself.
Image with_size(const Image& image, uint32_t width, uint32_t height) {
  if (image.empty()) return {};
  const auto fold = [](size_t at, size_t size) { return at / size % 2 == 0 ? at % size : size - 1 - at % size; };
  Image result(width, height, image.channels);
  for (size_t y = 0; y < height; y++)
    for (size_t x = 0; x < width; x++)
      std::copy_n(&image.values[(fold(y, image.height) * image.width + fold(x, image.width)) * image.channels],
                  image.channels, &result.values[(y * width + x) * image.channels]);
  return result;
}

// Elsewhere alpha has no noise, and is to stay exactly 0 or 1.
bool is_near_partial_pixels(const Image& image, size_t pixel) {
  constexpr size_t reach = 3;
  const size_t column = pixel % image.width, row = pixel / image.width;
  for (size_t y = row - std::min(row, reach); y <= std::min<size_t>(row + reach, image.height - 1); y++)
    for (size_t x = column - std::min(column, reach); x <= std::min<size_t>(column + reach, image.width - 1); x++)
      if (const double alpha = image.alpha(y * image.width + x); alpha > 0 && alpha < 1) return true;
  return false;
}

}  // namespace

Denoiser::Denoiser() : device_(oidn_library().new_device(OidnLibrary::cpu_device), oidn_library().release_device) {
  const OidnLibrary& oidn = oidn_library();
  throw_if_failed(device_.get());
  oidn.set_device_int(device_.get(), "numThreads", int(thread_count()));
  // Pinned threads would crowd onto the same cores as those of other ranks on this machine.
  oidn.set_device_bool(device_.get(), "setAffinity", false);
  oidn.commit_device(device_.get());
  throw_if_failed(device_.get());
}

Image Denoiser::filtered(const Image& image, const AovLayers& layers, bool is_light) const {
  if (std::min(image.width, image.height) < shortest_side) {
    const auto grown = [&](const Image& layer) {
      return with_size(layer, std::max(image.width, shortest_side), std::max(image.height, shortest_side));
    };
    return with_size(filtered(grown(image), {grown(layers.albedo), grown(layers.normal)}, is_light), image.width,
                     image.height);
  }

  const OidnLibrary& oidn = oidn_library();
  const std::unique_ptr<void, void (*)(void*)> filter(oidn.new_filter(device_.get(), "RT"), oidn.release_filter);
  throw_if_failed(device_.get());
  const auto share = [&](const char* name, const Image& layer) {
    oidn.set_shared_filter_image(filter.get(), name, const_cast<float*>(layer.values.data()),
                                 OidnLibrary::float3_format, layer.width, layer.height, 0,
                                 layer.channels * sizeof(float), 0);
  };
  Image clean = image;
  share("color", image);
  share("output", clean);
  if (!layers.albedo.empty()) {
    share("albedo", layers.albedo);
    share("normal", layers.normal);
    // Their many stratified samples leave little noise, and trusting them keeps edges sharper.
    oidn.set_filter_bool(filter.get(), "cleanAux", true);
  }
  oidn.set_filter_bool(filter.get(), "hdr", is_light);
  oidn.commit_filter(filter.get());
  oidn.execute_filter(filter.get());
  throw_if_failed(device_.get());

  return clean;
}

Image Denoiser::denoise(const Image& image, const AovLayers& layers) const {
  Image clean = filtered(image, layers, true);
  if (image.channels == 4) {
    Image grey(image.width, image.height);
    for (size_t pixel = 0; pixel < grey.pixel_count(); pixel++) grey.set_color(pixel, Color::all(image.alpha(pixel)));
    grey = filtered(grey, layers, false);
    for (size_t pixel = 0; pixel < grey.pixel_count(); pixel++)
      if (is_near_partial_pixels(image, pixel))
        clean.values[4 * pixel + 3] = float(std::clamp(mean(grey.color(pixel)), 0.0, 1.0));
  }

  // Colour that has bled to where nothing is would glow in a composite.
  for (size_t pixel = 0; pixel < clean.pixel_count(); pixel++)
    if (clean.alpha(pixel) == 0) clean.set_color(pixel, {});
  return clean;
}

}  // namespace raykiln
