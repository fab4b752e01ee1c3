#include "pack/pack.h"
#include "pack/shapes/primitives.h"
#include "render/grid_scenes.h"
#include "render/ray_probe.h"
#include "support/catch.h"
#include "support/device.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

uint32_t scaled_for_device(uint32_t count) { return test_device().info().platform == "Oclgrind" ? count / 20 : count; }

// On a face, an edge or a corner of a cell, and heading along it.
RayQuestion ray_along_cells(const GridLevel& level, Dice& dice) {
  RayQuestion ray{.direction = dice.point()};
  const uint32_t on_planes = 1 + dice.below(7);
  for (int axis = 0; axis < 3; axis++) {
    const bool on_plane = (on_planes >> axis & 1) != 0;
    const double place = double(dice.below(level.cells[axis] + 1)) + (on_plane ? 0 : dice.signed_unit());
    ray.origin[axis] = float(to_vector(level.corner)[axis] + place * to_vector(level.cell_size)[axis]);
    // From a corner, through other corners.
    if (on_plane)
      ray.direction[axis] =
          on_planes == 7 ? std::copysign(float(to_vector(level.cell_size)[axis]), ray.direction[axis]) : 0;
  }
  ray.direction = normalize(ray.direction);
  return ray;
}

// From the surface of one ball, or from well outside it, to the rim of another.
RayQuestion ray_between_balls(const PackedWorld& packed, Dice& dice) {
  const auto near_ball = [&](uint32_t index, float radii) {
    const auto [center, radius] = packed.balls[index];
    return center + normalize(dice.point()) * (radius * radii);
  };
  const uint32_t from = dice.below(packed.balls.size());
  const bool leaves = dice.below(2) == 0;
  const Vec3f origin = near_ball(from, leaves ? 1 : 200),
              path = near_ball(dice.below(packed.balls.size()), 1.2F) - origin;
  // Floats cannot tell whether a ray hits a stray.
  if (length(path) + length(origin) > 1e3F) return ray_between_balls(packed, dice);
  return {origin, length(path) / 2, normalize(path), leaves ? primitive_of_ball(packed.frame, from) : NO_INDEX};
}

size_t count_differences(const std::vector<RayAnswer>& a, const std::vector<RayAnswer>& b) {
  size_t differences = 0;
  for (size_t i = 0; i < a.size(); i++) {
    const bool is_same = a[i].primitive == b[i].primitive ||
                         std::abs(a[i].distance - b[i].distance) < 1e-5F * (1 + std::min(a[i].distance, b[i].distance));
    const bool is_stray = std::min(a[i].distance, b[i].distance) > 1e4F;  // and too small for floats
    differences += (is_same || is_stray) && a[i].is_occluded == b[i].is_occluded ? 0 : 1;
  }
  return differences;
}

GridPlan plan_of(const Spread& spread, uint32_t count) {
  return pack_scene(spread_scene(spread, count), {.accel = Accel::grid}).grid;
}

}  // namespace

TEST_CASE("the list and the BVH and the grid find the same hits") {
  for (const Spread& spread : spreads) {
    const Scene scene = spread_scene(spread, scaled_for_device(2000));
    const auto pack = [&](Accel accel, bool is_cpu) { return pack_scene(scene, {.accel = accel}, {is_cpu}); };
    for (const bool is_cpu : {true, false}) {
      const PackedWorld gridded = pack(Accel::grid, is_cpu);
      Dice dice(1);
      std::vector<RayQuestion> rays;
      while (rays.size() < scaled_for_device(3000)) {
        rays.push_back(ray_between_balls(gridded, dice));
        const RayQuestion ray = ray_along_cells(gridded.grid.levels[dice.below(gridded.grid.levels.size())], dice);
        if (length(ray.origin) < 1e3F) rays.push_back(ray);
      }
      const auto answers = [&](const PackedWorld& packed) {
        return probe_rays(test_device(), {test_device(), packed}, rays);
      };
      const std::vector<RayAnswer> in_grid = answers(gridded);
      CAPTURE(spread.name, is_cpu);
      CHECK(size_t(std::ranges::count(in_grid, NO_INDEX, &RayAnswer::primitive)) < rays.size() * 9 / 10);
      CHECK(count_differences(in_grid, answers(pack(Accel::bvh, is_cpu))) == 0);
      // The list rounds differently, which decides where a ray grazes a ball or starts on one.
      CHECK(count_differences(in_grid, answers(pack(Accel::list, is_cpu))) <= 2);
    }
  }
}

TEST_CASE("outliers and huge primitives leave the cells of the rest uncrowded") {
  for (const Spread& spread : spreads) {
    const std::string_view name = spread.name;
    if (name == "line" || name == "point") continue;  // no cell is fine enough to part these
    const GridPlan plan = plan_of(spread, 4000);
    CAPTURE(name);
    CHECK(plan.crowding < 3);
    CHECK(plan.cell_count < 200'000);
  }
}

TEST_CASE("the automatic choice weighs the time to build against the time to trace") {
  const auto takes_grid = [](std::string_view name, uint32_t count, const Settings& settings) {
    Scene scene = spread_scene(*std::ranges::find(spreads, name, &Spread::name), count);
    scene.instances.clear();
    return pack_scene(std::move(scene), settings).features.grid;
  };
  const Settings glance{.width = 16, .height = 16, .spp = 1}, poster{.spp = 4096};
  CHECK_FALSE(takes_grid("even", 200, glance));
  CHECK(takes_grid("even", 20'000, poster));
  CHECK(takes_grid("dense core", 20'000, glance));
  CHECK_FALSE(takes_grid("dense core", 20'000, poster));
  CHECK(takes_grid("dense core", 20'000, {.spp = 1 << 30, .time_limit = 1e-4}));
  CHECK_FALSE(takes_grid("dense core", 20'000, {.spp = 1 << 30, .noise = 0.01}));
}

TEST_CASE("a grid leaves out what no ray can hit and may be empty") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN(), huge = 1e30F;
  for (const uint32_t count : {0, 40}) {
    PackedWorld packed = pack_scene(spread_scene(spreads[0], count), {.accel = Accel::grid});
    packed.balls[0].center.x = nan;
    for (uint32_t i = 1; i < count; i++) packed.balls[i] = i % 2 == 0 ? Ball{{0, nan, 0}, 1} : Ball{{}, huge};
    packed.balls.back() = count > 0 ? Ball{{0, 50, 0}, 1} : Ball{{}, nan};
    packed.grid = plan_grid(packed.balls, {}, true);
    packed.frame.grid_level_count = uint32_t(packed.grid.levels.size());
    CHECK(packed.grid.levels.size() == (count > 0 ? 1 : 0));
    const std::vector<RayQuestion> rays{{{0, 40, 0}, 1, {0, 1, 0}}, {{0, nan, 0}, 1, {0, 1, 0}}};
    const std::vector<RayAnswer> answers = probe_rays(test_device(), {test_device(), packed}, rays);
    CHECK(answers[0].primitive == (count > 0 ? primitive_of_ball(packed.frame, packed.balls.size() - 1) : NO_INDEX));
    CHECK(answers[1].primitive == NO_INDEX);
  }
}

TEST_CASE("instances that are too many to copy stay in a BVH beside the grid", "[slow]") {
  Scene scene = spread_scene(spreads[0], 8000);
  for (int i = 0; i < 21'000; i++)
    scene.instances.push_back({.mesh = 1, .transform = translation({3.0 * (i % 150), 0, -0.02 * i})});
  const PackedWorld packed = pack_scene(scene, {.accel = Accel::grid});
  CHECK((packed.features.bvh && packed.features.grid_triangles));
  Dice dice(2);
  std::vector<RayQuestion> rays(scaled_for_device(2000));
  for (RayQuestion& ray : rays) ray = ray_between_balls(packed, dice);
  CHECK(count_differences(probe_rays(test_device(), {test_device(), packed}, rays),
                          probe_rays(test_device(), {test_device(), pack_scene(scene, {.accel = Accel::bvh})}, rays)) ==
        0);
}
