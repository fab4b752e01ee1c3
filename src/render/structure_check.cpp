#include "render/structure_check.h"

#include <cmath>

#include "accel/pack.h"
#include "render/ray_probe.h"

namespace raykiln {
namespace {

constexpr uint32_t side = 12, sites = side * side * side;
constexpr float radius = 0.25F, triangle_height = 0.5F;

// Sites are a unit apart, x first. Each has a particle, and a level triangle above it. One more particle is a stray.
Scene lattice() {
  Scene scene{.cameras = {{.position = {5, 5, 30}, .look_at = {5, 5, 0}}},
              .materials = {{}},
              .particles = {{}},
              .meshes = {{}},
              .instances = {{}}};
  Mesh& mesh = scene.meshes[0];
  for (uint32_t site = 0; site < sites; site++) {
    const Vec3f center = Vector3<uint32_t>{site % side, site / side % side, site / side / side}.as<float>();
    scene.particles[0].particles.push_back({center, radius});
    for (const Vec3f corner :
         {Vec3f{-0.3F, -0.2F, triangle_height}, {0.3F, -0.2F, triangle_height}, {0, 0.3F, triangle_height}})
      mesh.positions.push_back(center + corner);
    mesh.triangles.push_back({3 * site, 3 * site + 1, 3 * site + 2});
  }
  scene.particles[0].particles.push_back({{-1e5F, -2e5F, -3e5F}, radius});
  return scene;
}

}  // namespace

std::string check_structure(Device& device, Accel accel) {
  PackedScene packed = pack_scene(lattice(), {.accel = accel}, {device.info().kind == DeviceKind::cpu});
  const float unit = packed.balls[0].radius / radius;
  std::vector<RayQuestion> rays;
  std::vector<RayAnswer> expected;
  // Each site's particle sends a ray along x, which the last of a row loses, and one up to its triangle.
  for (uint32_t site = 0; site < sites; site++) {
    const Vec3f center = packed.balls[site].center;
    const bool is_last = site % side == side - 1;
    rays.push_back({center + Vec3f{radius * unit, 0, 0}, unit, {1, 0, 0}, site});
    expected.push_back({(1 - 2 * radius) * unit, is_last ? NO_INDEX : site + 1, is_last ? 0U : 1U});
    rays.push_back({center + Vec3f{0, 0, radius * unit}, 0.2F * unit, {0, 0, 1}, site});
    expected.push_back({(triangle_height - radius) * unit, first_triangle(packed.frame) + site, 0});
  }
  const std::vector<RayAnswer> answers = probe_rays(device, DeviceScene(device, std::move(packed)), rays);
  for (size_t i = 0; i < rays.size(); i++) {
    const RayAnswer &found = answers[i], &known = expected[i];
    if (found.primitive != known.primitive)
      return concat("ray ", i, " hits primitive ", int32_t(found.primitive), ", not ", int32_t(known.primitive));
    if (known.primitive != NO_INDEX && !(std::abs(found.distance / known.distance - 1) < 1e-3))
      return concat("ray ", i, " hits at ", found.distance / unit, ", not ", known.distance / unit);
    if (found.is_occluded != known.is_occluded) return concat("shadow ray ", i, " gets the wrong answer");
  }
  return {};
}

}  // namespace raykiln
