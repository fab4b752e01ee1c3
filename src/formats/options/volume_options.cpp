#include "formats/options/volume_options.h"

namespace raykiln {
namespace {

void set_iso(Settings& settings, std::string_view text) {
  constexpr size_t most_levels = 16;
  VolumeSettings& volume = settings.volume;
  volume.isosurface = text == "off" ? Use::off : Use::on;
  volume.levels.clear();
  if (text == "off" || text == "auto") return;
  for (const std::string_view level : split(text, ',')) {
    if (!parse_number(trim(level)))
      throw BadValue(concat("\"", text, "\" is not auto, off, or levels as in 0.02,0.05"));
    volume.levels.push_back(number_from(level));
  }
  if (volume.levels.size() > most_levels)
    throw BadValue(concat("that is more than the limit of ", most_levels, " levels"));
}

// clang-format off
const SettingDefinition volume_table[] = {
    {"iso", "V[,V...]|auto|off", "Grids", "Isosurfaces at these levels or a chosen one; off shows a cloud", set_iso},
    {"grid", "NAME|N", "Grids", "One of a file's grids; info lists them (default: its density, or the first)",
     [](Settings& s, std::string_view t) { s.volume.grid = t; }},
    {"density", "F", "Grids", "Multiplies the density of a cloud",
     [](Settings& s, std::string_view t) { s.volume.density = number_from(t, positive); }},
};
// clang-format on

}  // namespace

std::span<const SettingDefinition> volume_definitions() { return volume_table; }

VolumeSettings overridden(VolumeSettings base, const VolumeSettings& changes) {
  if (changes.isosurface != Use::automatic) base.isosurface = changes.isosurface, base.levels = changes.levels;
  if (!changes.grid.empty()) base.grid = changes.grid;
  base.density *= changes.density;
  return base;
}

}  // namespace raykiln
