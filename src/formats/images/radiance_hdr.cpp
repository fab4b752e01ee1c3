#include "formats/images/radiance_hdr.h"

#include "formats/file_limits.h"
#include "formats/options/values.h"

namespace raykiln {
namespace {

constexpr const char* cut_short = "the file is cut short";

std::string_view take(std::string_view& bytes, size_t count) {
  if (count > bytes.size()) throw BadValue(cut_short);
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::string_view take_line(std::string_view& bytes) {
  const size_t end = bytes.find('\n');
  if (end == std::string_view::npos) throw BadValue(cut_short);
  return trim(take(bytes, end + 1));
}

// Fills `row` with four bytes a texel. A coded row stores its four channels one after the other.
void take_row(std::string_view& bytes, std::vector<uint8_t>& row) {
  const size_t width = row.size() / 4;
  const char coded_mark[] = {2, 2, char(width >> 8), char(width)};
  if (width < 8 || width > 0x7fff || !bytes.starts_with(std::string_view(coded_mark, 4))) {
    std::copy_n(take(bytes, row.size()).begin(), row.size(), row.begin());
    return;
  }
  take(bytes, 4);
  for (size_t channel = 0; channel < 4; channel++) {
    for (size_t x = 0; x < width;) {
      const size_t code = uint8_t(take(bytes, 1)[0]);
      const bool repeats = code > 128;
      const size_t count = repeats ? code - 128 : code;
      if (count == 0 || x + count > width) throw BadValue("a row of pixels is damaged");
      const std::string_view values = take(bytes, repeats ? 1 : count);
      for (size_t i = 0; i < count; i++) row[4 * x++ + channel] = values[repeats ? 0 : i];
    }
  }
}

}  // namespace

void check_map_size(int64_t width, int64_t height) {
  constexpr auto most_texels = int64_t(file_limits::map_texels);
  if (width < 1 || height < 1 || width > most_texels / height)
    throw BadValue(concat("its size of ", width, "x", height, " is not between 1 and ", most_texels, " texels"));
}

Image decode_radiance_hdr(std::string_view bytes) {
  for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes))
    if (line.starts_with("FORMAT=") && !line.ends_with("rgbe")) throw BadValue(concat(line, " is not supported"));
  const std::vector<std::string_view> size = split(take_line(bytes), ' ');
  if (size.size() != 4 || (size[0] != "-Y" && size[0] != "+Y") || size[2] != "+X")
    throw BadValue("its size line is not of the form \"-Y height +X width\"");
  const int64_t height = parse_integer(size[1]).value_or(0), width = parse_integer(size[3]).value_or(0);
  check_map_size(width, height);
  constexpr size_t most_texels_per_byte = 16;  // runs of 127 take two bytes in each of four channels
  if (size_t(width * height) > bytes.size() * most_texels_per_byte) throw BadValue(cut_short);

  // A file that is cut short or damaged is found out before the picture's memory is taken.
  std::vector<uint8_t> row(4 * width);
  std::string_view trial = bytes;
  for (int64_t y = 0; y < height; y++) take_row(trial, row);

  Image image(width, height);
  for (int64_t y = 0; y < height; y++) {
    take_row(bytes, row);
    const int64_t first = (size[0] == "-Y" ? y : height - 1 - y) * width;
    for (int64_t x = 0; x < width; x++) {
      const uint8_t* texel = &row[4 * x];
      const double unit = texel[3] == 0 ? 0 : std::ldexp(1.0, texel[3] - 136);
      image.set_color(first + x, Color{double(texel[0]), double(texel[1]), double(texel[2])} * unit);
    }
  }
  return image;
}

}  // namespace raykiln
