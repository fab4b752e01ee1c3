#include "clouds.h"

#include <random>

#include "core/threads.h"

namespace raykiln::gridbench {

ParticleSet make_cloud(std::string_view shape, size_t count, double fill) {
  const auto radius = float(std::cbrt(fill / (4 * pi / 3 * double(count))));
  ParticleSet cloud{.particles = std::vector<Particle>(count), .colors = std::vector<uint32_t>(count)};
  parallel_for(count, 1 << 16, [&](size_t begin, size_t end) {
    std::mt19937_64 random(begin);
    const auto uniform = [&] { return (double(random() >> 12) + 0.5) * 0x1p-52; };
    for (size_t i = begin; i < end; i++) {
      const Vec3 u{uniform(), uniform(), uniform()};
      const double distance = shape == "ball" ? std::cbrt(u.z) / 2 : 0.05 / std::sqrt(std::pow(u.z, -2.0 / 3) - 1);
      const Vec3 center =
          shape == "box" ? u - Vec3::all(0.5) : direction_at(2 * pi * u.x, std::asin(2 * u.y - 1)) * distance;
      cloud.particles[i] = {center.as<float>(), radius};
      cloud.colors[i] = uint32_t(random() & 0xffffff) | 0x808080;
    }
  });
  return cloud;
}

Scene make_scene(ParticleSet cloud) {
  Scene scene{
      .cameras = {{.position = {1.3, 0.9, 1.9}, .look_at = {}}},
      .background = {.color = Color::all(0.6)},
      .materials = {{.color = Color::all(0.8)}},
      .lights = {
          {.type = LightType::directional, .direction = normalize(Vec3{-1, -3, -2}), .strength = Color::all(2)}}};
  scene.particles.push_back(std::move(cloud));
  return scene;
}

}  // namespace raykiln::gridbench
