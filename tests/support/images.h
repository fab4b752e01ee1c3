// Reading and judging pictures.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include "core/image.h"

namespace raykiln {

// Lets a failed check print its colours.
std::ostream& operator<<(std::ostream& stream, Vec3 vector);

}  // namespace raykiln

namespace raykiln::test {

Image read_pfm(const std::filesystem::path& path);

// The bytes of a PNG, PPM or JPEG as they are stored, from 0 to 255.
Image decode_bytes(std::string_view file);

struct Region {
  uint32_t left, top, width, height;
};

Color mean_color(const Image& image);
Color mean_color(const Image& image, Region region);

// Of any channel of any pixel. Infinite for a value that is not finite.
double largest_difference(const Image& image, Color color);
double largest_difference(const Image& image, const Image& other);

// Of the channel that is furthest off.
double relative_error(Color color, Color wanted);

// Both pictures are reduced to blocks of 4x4 reference pixels. With 16,384 samples for each reference pixel, a right
// picture has each channel's mean within 0.5 %, and each block within 6 % plus 0.5 % of the picture's mean.
struct BlockComparison {
  double mean_error;   // relative
  double worst_block;  // as a share of its limit

  bool passes(double mean_limit = 0.005) const { return mean_error <= mean_limit && worst_block <= 1; }
};

std::ostream& operator<<(std::ostream& stream, BlockComparison comparison);

// The image may be any whole multiple of the reference's size.
BlockComparison compare_blocks(const Image& image, const Image& reference);

// The sum of the values' absolute differences, over the sum of b's. Throws if their sizes differ.
double relative_difference(const Image& a, const Image& b);

}  // namespace raykiln::test
