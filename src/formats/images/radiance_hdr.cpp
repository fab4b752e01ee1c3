#include "formats/images/radiance_hdr.h"

#include <algorithm>

#include "formats/file_limits.h"
#include "formats/images/primaries.h"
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
  return take(bytes, end + 1);
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words = split(trim(text), ' ');
  std::erase(words, "");
  return words;
}

template <size_t count>
std::array<double, count> header_numbers(std::string_view line) {
  const std::vector<std::string_view> words = words_in(line.substr(line.find('=') + 1));
  std::array<double, count> numbers{};
  for (size_t i = 0; i < count; i++) {
    const auto number = i < words.size() ? parse_number(words[i]) : std::nullopt;
    if (!number) throw BadValue(concat("its ", line.substr(0, line.find('=')), " line lacks a number"));
    numbers[i] = *number;
  }
  return numbers;
}

// Returns the map from stored colours to radiance. Each program that scaled the picture has added its factor, and
// indented lines are only the history of its sources.
Transform take_header(std::string_view& bytes) {
  Primaries primaries = srgb_primaries;
  Color factors = Color::all(1);
  const auto undo = [&](Color applied) {
    if (min_component(applied) > 0) factors = factors * Color{1 / applied.x, 1 / applied.y, 1 / applied.z};
  };
  bool is_xyz = false;
  for (std::string_view line = take_line(bytes); !trim(line).empty(); line = take_line(bytes)) {
    if (line.starts_with("FORMAT=")) {
      is_xyz = trim(line).ends_with("xyze");
      if (!is_xyz && !trim(line).ends_with("rgbe")) throw BadValue("its FORMAT is neither RGBE nor XYZE");
    } else if (line.starts_with("EXPOSURE=")) {
      undo(Color::all(header_numbers<1>(line)[0]));
    } else if (line.starts_with("COLORCORR=")) {
      const auto [red, green, blue] = header_numbers<3>(line);
      undo({red, green, blue});
    } else if (line.starts_with("PRIMARIES=")) {
      primaries = header_numbers<8>(line);
    }
  }
  constexpr double lumens_per_watt = 179;  // XYZE counts in lumens, and RGBE in watts
  return is_xyz ? to_srgb_from(xyz_primaries) * scaling(factors / lumens_per_watt)
                : to_srgb_from(primaries) * scaling(factors);
}

// One half of a size line such as "-Y 512 +X 1024". Y points up.
struct ScanAxis {
  std::string_view name;
  int64_t size = 0;

  bool is_x() const { return name == "+X" || name == "-X"; }
  bool is_y() const { return name == "+Y" || name == "-Y"; }
  // From the top left texel of the picture to the one that is stored at this step.
  int64_t offset(int64_t step, int64_t width) const {
    return (name == "+X" || name == "-Y" ? step : size - 1 - step) * (is_x() ? 1 : width);
  }
};

struct Scan {
  ScanAxis slow, fast;
  int64_t width, height;
};

Scan take_scan(std::string_view& bytes) {
  std::vector<std::string_view> size = words_in(take_line(bytes));
  size.resize(4);
  const ScanAxis slow{size[0], parse_integer(size[1]).value_or(0)}, fast{size[2], parse_integer(size[3]).value_or(0)};
  if (!(slow.is_y() && fast.is_x()) && !(slow.is_x() && fast.is_y()))
    throw BadValue("its size line is not of the form \"-Y height +X width\"");
  const int64_t width = (fast.is_x() ? fast : slow).size, height = (fast.is_x() ? slow : fast).size;
  check_map_size(width, height);
  return {slow, fast, width, height};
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

std::array<uint32_t, 2> radiance_hdr_size(std::string_view bytes) {
  take_header(bytes);
  const Scan scan = take_scan(bytes);
  return {uint32_t(scan.width), uint32_t(scan.height)};
}

Image decode_radiance_hdr(std::string_view bytes) {
  const Transform to_radiance = take_header(bytes);
  const auto [slow, fast, width, height] = take_scan(bytes);
  constexpr size_t most_texels_per_byte = 16;  // runs of 127 take two bytes in each of four channels
  if (size_t(width * height) > bytes.size() * most_texels_per_byte) throw BadValue(cut_short);

  // A file that is cut short or damaged is found out before the picture's memory is taken.
  std::vector<uint8_t> row(4 * fast.size);
  std::string_view trial = bytes;
  for (int64_t y = 0; y < slow.size; y++) take_row(trial, row);

  Image image(width, height);
  for (int64_t y = 0; y < slow.size; y++) {
    take_row(bytes, row);
    const int64_t first = slow.offset(y, width);
    for (int64_t x = 0; x < fast.size; x++) {
      const uint8_t* texel = &row[4 * x];
      const double unit = texel[3] == 0 ? 0 : std::ldexp(1.0, texel[3] - 136);
      image.set_color(first + fast.offset(x, width),
                      Color{double(texel[0]), double(texel[1]), double(texel[2])} * unit);
    }
  }
  transform_colors(image, to_radiance);
  return image;
}

}  // namespace raykiln
