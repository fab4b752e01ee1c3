#include "staging/stage.h"
#include "formats/model_support.h"
#include "scene/anchor.h"
#include "scene/subject.h"
#include "staging/camera_choice.h"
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
double fill(const Scene& scene, const Camera& camera, const Settings& settings = {}) {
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
  CHECK(fill(scene, resolve_camera(scene, {})) == Approx(0.9).margin(0.02));
  CHECK(subject_bounds(scene).lower == Vec3{99, -1, -1});
}

TEST_CASE("a turntable fits the whole turn tightly") {
  const Settings settings{.view = {.ortho = GENERATE(false, true)}, .sequence = {.turntable = 72}};
  const Scene scene = rod();
  const Viewpoints viewpoints{settings.sequence.turntable};
  const Stage stage(scene, settings, viewpoints, Subject(scene));
  double most = 0;
  for (uint32_t frame = 0; frame < 72; frame++) most = std::max(most, fill(scene, stage.camera(scene, frame)));
  CHECK(most == Approx(0.9).margin(0.02));
}

TEST_CASE("a turntable takes a placed camera to the right round what it looks at") {
  const Settings settings{.view = {.look_from = Vec3{1, -10, 3}, .look_at = Vec3{1, 0, 0}, .zoom = 2},
                          .sequence = {.turntable = 4}};
  const Vec3 places[] = {{1, -10, 3}, {11, 0, 3}, {1, 10, 3}, {-9, 0, 3}};
  for (uint32_t frame = 0; frame < 4; frame++) {
    const Scene scene = rod();
    const Camera camera = Stage(scene, settings, {settings.sequence.turntable}, Subject(scene)).camera(scene, frame);
    CHECK(is_near(camera.position, places[frame]));
    CHECK(is_near(camera.look_at, {1, 0, 0}));
    CHECK(camera.fov == Approx(resolve_camera(rod(), settings).fov));
  }
}

TEST_CASE("a stray particle or vertex does not empty the view") {
  Scene crowd{.materials = {{}}, .particles = {{}}};
  const int count = GENERATE(9, 20'000);
  for (int i = 0; i < count; i++)
    crowd.particles[0].particles.push_back({{float(i % 3), float(i / 3 % 3), float(i % 2)}, 0.4F});
  Scene scene = crowd;
  SECTION("a particle") { scene.particles[0].particles.push_back({{1e6, 0, 0}, 0.4F}); }
  SECTION("a tenth of them, at one place") {
    scene.particles[0].particles.resize(count + count / 10, {{0, 0, -1e5}, 0.4F});
  }
  SECTION("the tip of a spike") {
    scene.meshes = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1e6, 0}}, .triangles = {{0, 1, 2}}}};
    scene.instances = {{}};
  }
  const Camera camera = resolve_camera(scene, {});
  CHECK(fill(crowd, camera) == Approx(0.9).margin(0.03));
  CHECK(length(find_anchor(scene, camera, {}).origin) < 10);
}

TEST_CASE("a wide floor under a detailed model is no stray") {
  Scene scene{.meshes = {{.positions = {{-99, 0, -99}, {99, 0, -99}, {0, 0, 99}}, .triangles = {{0, 1, 2}}}},
              .instances = {{}}};
  for (int i = 0; i < 1000; i++) scene.meshes[0].positions.push_back({0, float(i) / 1000, 0});
  CHECK(subject_bounds(scene).upper.x == 99);
}

TEST_CASE("a picture of any shape holds all that a file's camera frames") {
  const Scene scene{.cameras = {{.fov = 90, .aspect = 2}, {.aspect = 2, .ortho_height = 3}}};
  const auto tangent = [&](uint32_t width, uint32_t height) {
    return std::tan(radians(resolve_camera(scene, {.width = width, .height = height}).fov) / 2);
  };
  CHECK(tangent(400, 100) == Approx(1));
  CHECK(tangent(100, 100) == Approx(2));
  CHECK(resolve_camera(scene, {.width = 100, .height = 200, .view = {.camera = "1"}}).ortho_height == Approx(12));
}
