// The image formats that a render is written in.
#pragma once

#include <filesystem>
#include <string>

#include "film/picture_notes.h"
#include "scene/settings.h"

namespace raykiln {

enum class ImageFormat { png, ppm, jpeg, webp, pfm, exr, hdr };

// By the name's extension. Throws a usage error for an unknown one.
ImageFormat image_format_of(const std::filesystem::path& path);

constexpr bool holds_alpha(ImageFormat format) {
  return format == ImageFormat::png || format == ImageFormat::webp || format == ImageFormat::exr;
}
constexpr bool is_linear(ImageFormat format) { return format >= ImageFormat::pfm; }

// The bytes of the file. An EXR also gets the camera and the layers that the settings name, and an sRGB file the
// overlay.
std::string encode_image(const Image& image, ImageFormat format, const OutputSettings& settings,
                         const PictureNotes& notes = {});

// A PNG that is white where the middle of a pixel shows an object, and black elsewhere.
std::string encode_mask(const AovLayers& layers, uint32_t width, uint32_t height);

// All of a PPM or PFM that comes before its pixels.
std::string netpbm_header(ImageFormat format, uint32_t width, uint32_t height);

}  // namespace raykiln
