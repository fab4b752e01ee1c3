#include "formats/model_support.h"
#include "scene/subject.h"
#include "scene/view.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// Long and lopsided, so that what fits from one side does not from another.
Scene rod() {
  return {.up = UpAxis::z,
          .particles = {{.origin = {100, 0, 0}, .particles = {{{0, 0, 0}, 1}, {{20, 5, 1}, 2}, {{3, 0, 6}, 1}}}}};
}

// How far toward the picture's edge, which is 1, the particles reach.
double fill(const Scene& scene, const Settings& settings) {
  const Camera camera = resolve_camera(scene, settings);
  const ViewAxes axes = view_axes(camera.look_at - camera.position, camera.up);
  double most = 0;
  for (const Particle& particle : scene.particles[0].particles) {
    const Vec3 offset = scene.particles[0].origin + particle.center.as<double>() - camera.position;
    const double half_height = camera.ortho_height > 0 ? camera.ortho_height / 2
                                                       : dot(offset, axes.forward) * std::tan(radians(camera.fov) / 2);
    most = std::max(
        {most, (std::abs(dot(offset, axes.up)) + particle.radius) / half_height,
         (std::abs(dot(offset, axes.right)) + particle.radius) / half_height * settings.height / settings.width});
  }
  return most;
}

}  // namespace

TEST_CASE("particles are framed and a huge sphere under them is not") {
  Scene scene = rod();
  scene.spheres.push_back({{0, 0, -1e5}, 1e5 - 1});
  CHECK(fill(scene, {}) == Approx(0.9).margin(0.02));
  CHECK(subject_bounds(scene).lower == Vec3{99, -1, -1});
}

TEST_CASE("a turntable fits the whole turn tightly") {
  const Settings settings{.view = {.ortho = GENERATE(false, true)}, .sequence = {.turntable = 72}};
  const Stage stage(rod(), settings);
  double most = 0;
  for (uint32_t frame = 0; frame < 72; frame++) {
    Scene scene = rod();
    const Settings rest = stage.set_up(scene, frame);
    most = std::max(most, fill(scene, rest));
  }
  CHECK(most == Approx(0.9).margin(0.02));
}

TEST_CASE("a turntable takes a placed camera to the right round what it looks at") {
  const Settings settings{.view = {.look_from = Vec3{1, -10, 3}, .look_at = Vec3{1, 0, 0}, .zoom = 2},
                          .sequence = {.turntable = 4}};
  const Vec3 places[] = {{1, -10, 3}, {11, 0, 3}, {1, 10, 3}, {-9, 0, 3}};
  for (uint32_t frame = 0; frame < 4; frame++) {
    Scene scene = rod();
    const Settings rest = Stage(scene, settings).set_up(scene, frame);
    const Camera camera = resolve_camera(scene, rest);
    CHECK(is_near(camera.position, places[frame]));
    CHECK(is_near(camera.look_at, {1, 0, 0}));
    CHECK(camera.fov == Approx(resolve_camera(rod(), settings).fov));
  }
}
