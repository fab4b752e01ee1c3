#include "formats/options/colormap.h"

#include <vector>

#include "formats/options/values.h"

namespace raykiln {
namespace {

struct Ramp {
  std::string_view name;
  std::array<uint32_t, 17> stops;  // evenly spaced, as 0xRRGGBB
};

// Sampled from the maps of these names in Matplotlib.
constexpr Ramp ramps[] = {
    {"viridis",
     {0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d, 0x2c728e, 0x26818e, 0x21908c, 0x1f9f88, 0x28ae80,
      0x3ebc74, 0x5dc963, 0x82d34c, 0xabdc32, 0xd5e21a, 0xfde725}},
    {"plasma",
     {0x0d0887, 0x310596, 0x4c02a1, 0x6600a7, 0x7e03a8, 0x9511a2, 0xa92396, 0xbb3587, 0xcb4778, 0xd9596a, 0xe66c5c,
      0xf07f4f, 0xf89441, 0xfdab33, 0xfdc328, 0xf9dd25, 0xf0f921}},
    {"inferno",
     {0x000004, 0x0b0724, 0x210c4a, 0x3c0965, 0x57106d, 0x70196e, 0x89226a, 0xa32b61, 0xbb3755, 0xd14644, 0xe35932,
      0xf1711e, 0xf98d0a, 0xfcab0f, 0xf9ca32, 0xf2e865, 0xfcffa4}},
    {"magma",
     {0x000004, 0x0a0822, 0x1d1146, 0x36106a, 0x50127c, 0x691c81, 0x822681, 0x9c2e7f, 0xb63779, 0xcf4170, 0xe65163,
      0xf5695c, 0xfb8761, 0xfea571, 0xfec387, 0xfde0a2, 0xfcfdbf}},
    {"cividis",
     {0x00224e, 0x002e6a, 0x1a386f, 0x32436d, 0x434e6c, 0x52596d, 0x61656f, 0x6f7073, 0x7c7b78, 0x8b8778, 0x9b9376,
      0xaba072, 0xbbad6c, 0xccba64, 0xddc958, 0xefd748, 0xfee838}},
    {"turbo",
     {0x30123b, 0x4040a1, 0x466be3, 0x4293ff, 0x29bbec, 0x18dcc3, 0x31f299, 0x6bfd64, 0xa3fd3c, 0xcced34, 0xedd03a,
      0xfdae35, 0xfb8022, 0xec520f, 0xd23105, 0xac1701, 0x7a0403}},
    {"coolwarm",
     {0x3b4cc0, 0x4d68d7, 0x6282ea, 0x779af7, 0x8db0fe, 0xa3c2ff, 0xb8d0f9, 0xccd9ee, 0xdddddd, 0xecd3c5, 0xf5c4ad,
      0xf7b194, 0xf49a7b, 0xec7f63, 0xde604d, 0xcb3e38, 0xb40426}},
    {"gray",
     {0x000000, 0x101010, 0x202020, 0x303030, 0x404040, 0x505050, 0x606060, 0x707070, 0x808080, 0x8f8f8f, 0x9f9f9f,
      0xafafaf, 0xbfbfbf, 0xcfcfcf, 0xdfdfdf, 0xefefef, 0xffffff}},
};

const Ramp& ramp_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Ramp& ramp : ramps) {
    if (ramp.name == name) return ramp;
    names.push_back(ramp.name);
  }
  throw BadValue(concat("\"", name, "\" is not one of: ", join(names, ", "), "; add _r to reverse one"));
}

Vec3 channels_of(uint32_t rrggbb) {
  return Vec3{double(rrggbb >> 16), double(rrggbb >> 8 & 255), double(rrggbb & 255)} / 255;
}

}  // namespace

Srgb srgb_from_linear(Color color) {
  return srgb_from_channels({linear_to_srgb(color.x), linear_to_srgb(color.y), linear_to_srgb(color.z)});
}

Color linear_from_srgb(Srgb color) {
  static const auto levels = [] {
    std::array<double, 256> table{};
    for (size_t i = 0; i < table.size(); i++) table[i] = srgb_to_linear(double(i) / 255);
    return table;
  }();
  return {levels[color & 0xff], levels[color >> 8 & 0xff], levels[color >> 16 & 0xff]};
}

Srgb category_color(uint64_t index) {
  constexpr uint32_t palette[] = {0xc4c4c4, 0x5b9bdc, 0xf29a38, 0x5fbf66, 0xe0524f,
                                  0xa67bd6, 0xefd54e, 0x4fc9c4, 0xee92c4, 0xa5765a};
  if (index < std::size(palette)) return srgb_from_hex(palette[index]);
  // The rest step round the hues by the golden ratio, at three levels of brightness.
  const double hue = 2 * pi * std::fmod(double(index) * std::numbers::phi, 1), level = 0.5 + 0.1 * double(index % 3);
  return srgb_from_channels(Vec3::all(level) +
                            Vec3{std::cos(hue), std::cos(hue - 2 * pi / 3), std::cos(hue + 2 * pi / 3)} * 0.27);
}

Colormap::Colormap(std::string_view name) {
  const bool reversed = name.ends_with("_r");
  const auto& stops = ramp_named(lower_case(name.substr(0, name.size() - (reversed ? 2 : 0)))).stops;
  for (size_t i = 0; i < table_.size(); i++) {
    const double place = double(i * (stops.size() - 1)) / double(table_.size() - 1);
    const size_t below = std::min(size_t(place), stops.size() - 2);
    const Vec3 from = channels_of(stops[below]), to = channels_of(stops[below + 1]);
    table_[i] = srgb_from_channels(from + (to - from) * (place - double(below)));
  }
  if (reversed) std::reverse(table_.begin(), table_.end());
}

}  // namespace raykiln
