#include "staging/background/studio.h"

namespace raykiln {
namespace {

struct Softbox {
  double azimuth, elevation, radius;  // degrees, as for --orbit
  Color radiance;
};

// All are well above the horizon, where a camera that looks down on its subject does not see them.
constexpr Softbox softboxes[] = {
    {-20, 48, 24, {4.9, 4.8, 4.6}}, {85, 28, 26, {0.75, 0.8, 0.88}}, {175, 58, 18, {2.2, 2.2, 2.2}}};

double smooth_step(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

}  // namespace

Background studio_background() {
  Image map(256, 128);
  for (uint32_t y = 0; y < map.height; y++) {
    for (uint32_t x = 0; x < map.width; x++) {
      const Vec3 direction = direction_at(pi - 2 * pi * (x + 0.5) / map.width, pi / 2 - pi * (y + 0.5) / map.height);
      Color radiance = Color::all(0.16 + 0.17 * smooth_step(-0.9, 0.5, direction.y));
      for (const Softbox& box : softboxes) {
        const double cosine = dot(direction, direction_at(radians(box.azimuth), radians(box.elevation)));
        radiance += box.radiance *
                    smooth_step(std::cos(radians(box.radius * 1.15)), std::cos(radians(box.radius * 0.75)), cosine);
      }
      map.set_color(size_t(y) * map.width + x, radiance);
    }
  }
  return {.color = Color::all(1), .map = std::move(map)};
}

}  // namespace raykiln
