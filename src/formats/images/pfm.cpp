#include "formats/images/pfm.h"

#include "formats/images/radiance_hdr.h"
#include "formats/options/values.h"
#include "formats/scalars.h"

namespace raykiln {
namespace {

constexpr std::string_view pfm_blanks = " \t\r\n";

struct PfmFile {
  uint32_t width, height, channels;
  double scale;  // negative for little-endian numbers
  std::string_view data;
};

// Leaves the blank that follows it.
std::string_view take_pfm_word(std::string_view& bytes) {
  const size_t start = bytes.find_first_not_of(pfm_blanks), end = bytes.find_first_of(pfm_blanks, start);
  if (end == std::string_view::npos) throw BadValue("the file is cut short");
  const std::string_view word = bytes.substr(start, end - start);
  bytes.remove_prefix(end);
  return word;
}

PfmFile parse_pfm(std::string_view bytes) {
  const uint32_t channels = take_pfm_word(bytes) == "PF" ? 3 : 1;
  const int64_t width = parse_integer(take_pfm_word(bytes)).value_or(0);
  const int64_t height = parse_integer(take_pfm_word(bytes)).value_or(0);
  check_map_size(width, height);
  const double scale = parse_number(take_pfm_word(bytes)).value_or(0);
  if (scale == 0) throw BadValue("its scale is zero, or is not a number");
  const size_t size = size_t(width * height) * channels * sizeof(float);
  if (bytes.size() <= size) throw BadValue("the file is cut short");
  // One blank ends the header. The data may begin with any byte, so only the length tells a CRLF.
  const size_t start = bytes.starts_with("\r\n") && bytes.size() > size + 1 ? 2 : 1;
  return {uint32_t(width), uint32_t(height), channels, scale, bytes.substr(start, size)};
}

}  // namespace

bool is_pfm(std::string_view bytes) {
  return (bytes.starts_with("PF") || bytes.starts_with("Pf")) && bytes.find_first_of(pfm_blanks, 2) == 2;
}

std::array<uint32_t, 2> pfm_size(std::string_view bytes) {
  const PfmFile file = parse_pfm(bytes);
  return {file.width, file.height};
}

Image decode_pfm(std::string_view bytes) {
  const PfmFile file = parse_pfm(bytes);
  const std::endian order = file.scale < 0 ? std::endian::little : std::endian::big;
  const auto factor = float(std::min(std::abs(file.scale), largest_number));
  Image image(file.width, file.height);
  float* value = image.values.data();
  // The bottom row is stored first.
  for (size_t row = file.height; row-- > 0;)
    for (size_t texel = row * file.width; texel < (row + 1) * file.width; texel++)
      for (size_t channel = 0; channel < 3; channel++)
        *value++ =
            factor * load<float>(&file.data[(texel * file.channels + channel % file.channels) * sizeof(float)], order);
  return image;
}

}  // namespace raykiln
