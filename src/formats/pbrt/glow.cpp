#include "formats/pbrt/glow.h"

#include "formats/pbrt/colors.h"

namespace raykiln::pbrt {
namespace {

constexpr double coldest_glow = 100;  // kelvin
constexpr size_t glow_steps_per_octave = 128, glow_steps = 16 * glow_steps_per_octave;

std::vector<Color> tabulate_glow() {
  std::vector<Color> table;
  for (size_t step = 0; step <= glow_steps; step++)
    table.push_back(peaked_black_body(coldest_glow * std::exp2(double(step) / glow_steps_per_octave)));
  return table;
}

}  // namespace

HeatGlow::HeatGlow(const Statement& medium)
    : offset_(medium.number("temperatureoffset", medium.number("temperaturecutoff", 0))),
      scale_(medium.number("temperaturescale", 1)) {}

Color HeatGlow::operator()(double value) const {
  const double kelvin = (value - offset_) * scale_;
  if (!(kelvin > coldest_glow)) return {};
  static const std::vector<Color> table = tabulate_glow();
  const double place = std::min(std::log2(kelvin / coldest_glow) * glow_steps_per_octave, double(glow_steps - 1));
  const auto step = size_t(place);
  return (table[step] + (table[step + 1] - table[step]) * (place - double(step))) * unscaled_luminance;
}

}  // namespace raykiln::pbrt
