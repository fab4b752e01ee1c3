#include "staging/light_units.h"

#include <algorithm>

#include "scene/strays.h"

namespace raykiln {
namespace {

// Blender writes a sun of strength 1 as 683 lux, and a 10 W bulb as 543 cd.
constexpr double lumens_per_watt = 683, most_plain_lux = 50, most_plain_candela = 400;

bool is_too_strong_to_be_plain(const Light& light) {
  return max_component(light.strength) > (light.type == LightType::directional ? most_plain_lux : most_plain_candela);
}

// Nobody lights a scene in Blender with a sun of a few hundredths.
bool is_plain_sun(const Light& light) {
  return light.type == LightType::directional && max_component(light.strength) > 0 && !is_too_strong_to_be_plain(light);
}

// The radiance of a white surface that faces the lights, at a typical point of the model. Shadows are left out.
double typical_radiance(const Scene& model) {
  std::vector<double> levels;
  for (const Box& point : sample_points(model)) {
    double irradiance = 0;
    for (const Light& light : model.lights) {
      const Vec3 offset = light.position - point.center();
      irradiance += max_component(light.strength) /
                    (light.type == LightType::directional ? 1 : std::max(dot(offset, offset), 1e-60));
    }
    levels.push_back(irradiance / pi);
  }
  if (levels.empty()) return infinity;
  const auto median = levels.begin() + std::ssize(levels) / 2;
  std::ranges::nth_element(levels, median);
  return *median;
}

}  // namespace

double light_unit(const Scene& model) {
  if (std::ranges::none_of(model.lights, is_too_strong_to_be_plain) || std::ranges::any_of(model.lights, is_plain_sun))
    return 1;
  constexpr double brightest_plain = 4, dimmest_converted = 0.1 * lumens_per_watt;
  const double certainty =
      std::log(typical_radiance(model) / brightest_plain) / std::log(dimmest_converted / brightest_plain);
  return std::pow(lumens_per_watt, std::clamp(certainty, 0.0, 1.0));
}

}  // namespace raykiln
