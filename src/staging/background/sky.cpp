#include "staging/background/sky.h"

#include "core/threads.h"
#include "staging/background/sky_tables.h"

namespace raykiln {
namespace {

// The value at a place between the entries of a table, or at the nearer end.
template <class Entry>
double interpolated(double place, int count, const Entry& entry) {
  place = std::clamp(place, 0.0, count - 1.0);
  const int before = std::min(int(place), count - 2);
  return std::lerp(double(entry(before)), double(entry(before + 1)), place - before);
}

double elevation_of(Vec3 direction) { return std::asin(std::clamp(direction.y, 0.0, 1.0)); }

// One channel of the sky, for one sun.
class SkyChannel {
 public:
  SkyChannel(const Sky& sky, int channel) {
    const double along = std::cbrt(elevation_of(sky.to_sun) / (pi / 2));
    for (int i = 0; i < sky_tables::coefficients; i++) {
      std::array<double, sky_tables::control_points> points{};
      for (size_t point = 0; point < points.size(); point++)
        points[point] = interpolated(sky.turbidity - 1, sky_tables::turbidities, [&](int turbidity) {
          return interpolated(sky.albedo[channel], sky_tables::albedos,
                              [&](int albedo) { return sky_tables::sky[turbidity][albedo][point][channel][i]; });
        });
      for (size_t left = points.size() - 1; left > 0; left--)
        for (size_t point = 0; point < left; point++)
          points[point] = std::lerp(points[point], points[point + 1], along);
      coefficients_[i] = points[0];
    }
  }

  // `height` is the sine of a direction's elevation, and `angle` is that from the sun.
  double radiance(double height, double angle, double cosine) const {
    const auto [a, b, c, d, e, f, g, i, h, level] = coefficients_;
    const double spread = 1 + h * h - 2 * h * cosine, aureole = (1 + square(cosine)) / (spread * std::sqrt(spread));
    return level * (1 + a * std::exp(b / (height + 0.01))) *
           (c + d * std::exp(e * angle) + f * square(cosine) + g * aureole + i * std::sqrt(height));
  }

 private:
  std::array<double, sky_tables::coefficients> coefficients_{};
};

constexpr uint32_t sky_rows = 512;

double row_elevation(size_t row) { return pi * (0.5 - (double(row) + 0.5) / sky_rows); }

Image sky_map(const Sky& sky) {
  constexpr double cie_y_integral = 106.7502593994140625;  // by which a flat spectrum of 1 becomes white
  const std::array channels{SkyChannel(sky, 0), SkyChannel(sky, 1), SkyChannel(sky, 2)};
  Image map(2 * sky_rows, sky_rows);
  parallel_for(sky_rows / 2, 8, [&](size_t begin, size_t end) {
    for (size_t y = begin; y < end; y++) {
      for (size_t x = 0; x < map.width; x++) {
        const Vec3 direction = direction_at(pi * (1 - (double(x) + 0.5) / sky_rows), row_elevation(y));
        const double cosine = std::clamp(dot(direction, sky.to_sun), -1.0, 1.0), angle = std::acos(cosine);
        Color radiance;
        for (int i = 0; i < 3; i++) radiance[i] = std::max(channels[i].radiance(direction.y, angle, cosine), 0.0);
        map.set_color(y * map.width + x, radiance * (sky.sky_scale / cie_y_integral));
      }
    }
  });
  return map;
}

Light sun_of(const Sky& sky) {
  using namespace sky_tables;
  const double place = (elevation_of(sky.to_sun) / radians(1) - lowest_sun) / sun_step;
  Color irradiance;
  for (int channel = 0; channel < 3; channel++)
    irradiance[channel] = interpolated(sky.turbidity - 1, turbidities, [&](int turbidity) {
      return interpolated(place, sun_elevations, [&](int elevation) { return sun[turbidity][channel][elevation]; });
    });
  // A wider sun keeps its radiance times its solid angle, and its rim shines at a slant.
  const double mean_cosine = (1 + std::cos(radians(sky.sun_diameter) / 2)) / 2;
  return {.type = LightType::directional,
          .direction = -sky.to_sun,
          .strength = max(irradiance, Color{}) * (sky.sun_scale * mean_cosine),
          .angular_diameter = sky.sun_diameter};
}

Color irradiance_from_above(const Image& map) {
  Color sum;
  for (uint32_t y = 0; y < sky_rows / 2; y++) {
    const double weight = std::sin(2 * row_elevation(y)) / 2 * square(pi / sky_rows);
    for (uint32_t x = 0; x < map.width; x++) sum += map.color(x, y) * weight;
  }
  return sum;
}

// Far ground takes on the colour of the air above it.
void paint_ground(Color radiance, Image& map) {
  constexpr double haze_depth = radians(3);
  for (uint32_t y = sky_rows / 2; y < sky_rows; y++) {
    const double haze = std::exp(row_elevation(y) / haze_depth);
    for (uint32_t x = 0; x < map.width; x++)
      map.set_color(size_t(y) * map.width + x, radiance * (1 - haze) + map.color(x, sky_rows / 2 - 1) * haze);
  }
}

}  // namespace

Daylight daylight_of(const Sky& sky) {
  Sky unit = sky;
  unit.to_sun = normalize(sky.to_sun);
  if (!(unit.to_sun.y >= 0)) return {Image(1, 1), {.type = LightType::directional}};
  return {sky_map(unit), sun_of(unit)};
}

Daylight outdoor_daylight(Vec3 to_sun) {
  constexpr double brightest_white = 1.5;
  const Sky sky{.to_sun = to_sun, .albedo = {0.29, 0.32, 0.36}};  // which looks grey by day
  Daylight daylight = daylight_of(sky);
  Color& sunlight = daylight.sun.strength;
  const Color skylight = irradiance_from_above(daylight.map);
  paint_ground(sky.albedo * (skylight + sunlight * to_sun.y) / pi, daylight.map);
  const double gain = brightest_white * pi / max_component(skylight + sunlight);
  for (float& value : daylight.map.values) value *= float(gain);
  sunlight = sunlight * gain;
  return daylight;
}

}  // namespace raykiln
