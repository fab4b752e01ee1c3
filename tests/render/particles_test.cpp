#include <random>

#include "pack/pack.h"
#include "render/kernel_options.h"
#include "render/render.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/images.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Three sets, of which one is glass and one glows, and an empty one, beside a sphere and a glowing quad.
Scene mixed_scene(uint32_t per_set) {
  const Vec3 far{1e6, -2e6, 3e6};
  Scene scene{.cameras = {{.position = far + Vec3{0, 1, 9}, .look_at = far}},
              .background = {.color = Color::all(0.2)},
              .materials = {{.color = Color::all(0.9)},
                            {.type = MaterialType::glass, .color = Color::all(1)},
                            {.color = Color::all(0.2), .emission = Color::all(3)}},
              .spheres = {{far + Vec3{2, 0, 0}, 1, 0}},
              .quads = {{far + Vec3{-4, -3, -4}, {8, 0, 0}, {0, 0, 8}, 2}}};
  std::mt19937 random(1);
  const auto coordinate = [&] { return float(random() % 1024) / 256 - 2; };
  for (const uint32_t material : {0, 1, 2}) {
    ParticleSet set{.origin = far + Vec3{0.25 * material, 0, 0}, .material = material};
    for (uint32_t i = 0; i < per_set; i++) {
      set.particles.push_back({{coordinate(), coordinate(), coordinate()}, 0.4F});
      if (material != 1) set.colors.push_back(random() & 0xffffff);
    }
    scene.particles.push_back(set);
    if (material == 1) scene.particles.push_back({});
  }
  return scene;
}

Scene with_spheres_for_particles(Scene scene) {
  for (const ParticleSet& set : scene.particles) {
    for (size_t i = 0; i < set.particles.size(); i++) {
      Material material = scene.materials[set.material];
      for (int channel = 0; channel < 3 && !set.colors.empty(); channel++) {
        const double tint = srgb_to_linear((set.colors[i] >> 8 * channel & 255) / 255.0);
        material.color[channel] *= tint, material.emission[channel] *= tint;
      }
      const auto [center, radius] = set.particles[i];
      scene.spheres.push_back({set.origin + center.as<double>(), radius, uint32_t(scene.materials.size())});
      scene.materials.push_back(material);
    }
  }
  scene.particles = {{}};  // an empty set, so that both scenes have the same kernels
  return scene;
}

Image picture(const Scene& scene, Accel accel, double dispatch_seconds = 0.05) {
  const Settings settings{.width = 24, .height = 16, .spp = 256, .accel = accel};
  return develop(PlainRenderer(test_device().info(), dispatch_seconds).render(scene, settings).film);
}

}  // namespace

TEST_CASE("particles look like spheres of their colours", "[slow]") {
  const Scene scene = mixed_scene(12);
  CHECK(relative_difference(picture(scene, Accel::grid), picture(with_spheres_for_particles(scene), Accel::grid)) <
        0.005);
}

TEST_CASE("a grid gives the same picture every time") {
  CHECK((picture(mixed_scene(200), Accel::grid).values == picture(mixed_scene(200), Accel::grid, 1e-4).values));
}

TEST_CASE("particles look the same in every structure", "[slow]") {
  const Image in_grid = picture(mixed_scene(40), Accel::grid);
  CHECK(relative_difference(picture(mixed_scene(40), Accel::bvh), in_grid) < 0.005);
  CHECK(relative_difference(picture(mixed_scene(40), Accel::list), in_grid) < 0.005);
}

TEST_CASE("frames with any number of particles share one program without meshes") {
  const auto features = [](uint32_t per_set) { return pack_scene(mixed_scene(per_set), {}).features; };
  CHECK_FALSE(features(64).meshes);
  for (const uint32_t per_set : {0, 1, 3, 200})
    CHECK(kernel_options({}, 1, features(per_set)) == kernel_options({}, 1, features(64)));
}
