// The image formats that a render is written in.
#pragma once

#include <filesystem>
#include <string>

#include "film/aov_layers.h"
#include "scene/settings.h"

namespace raykiln {

enum class ImageFormat { png, ppm, jpeg, pfm, exr, hdr };

// By the name's extension. Throws a usage error for an unknown one.
ImageFormat image_format_of(const std::filesystem::path& path);

constexpr bool holds_alpha(ImageFormat format) { return format == ImageFormat::png || format == ImageFormat::exr; }

// The bytes of the file. An EXR also gets those of the `layers` that the settings name.
std::string encode_image(const Image& image, ImageFormat format, const OutputSettings& settings,
                         const AovLayers& layers = {});

// All of a PPM or PFM that comes before its pixels.
std::string netpbm_header(ImageFormat format, uint32_t width, uint32_t height);

}  // namespace raykiln
