#include "pack/lights/reachable_cap.h"

#include "support/catch.h"
#include "support/images.h"

using namespace raykiln;

// Of a unit lamp at the origin, for rays that start around `start`.
static Cap cap_among(std::vector<Sphere> others, Vec3 start, double start_spread = 0) {
  const Scene scene{.materials = {{}, {.type = MaterialType::glass}}, .spheres = std::move(others)};
  const CameraRays rays{
      .axes = view_axes({0, 0, -1}, {0, 1, 0}), .origin = start, .origin_spread = start_spread, .aspect = 1};
  return CapFinder(scene, rays).reachable_cap({{}, 1});
}

// It meets the lamp where y is 0.6, so that the lamp's top is inside it.
static const Sphere ceiling{{0, 1.2, 0}, 1};

TEST_CASE("the reachable cap is on the side where rays start") {
  const Cap from_outside = cap_among({ceiling}, {0, -5, 0});
  CHECK(from_outside.axis == Vec3{0, -1, 0});
  CHECK(from_outside.height == Approx(1.6));
  const Cap from_inside = cap_among({ceiling}, {0, 2, 0});
  CHECK(from_inside.axis == Vec3{0, 1, 0});
  CHECK(from_inside.height == Approx(0.4));
}

TEST_CASE("the smallest of several caps is taken") {
  const Sphere deep_wall{{999.1, 0, 0}, 1000};
  const Cap cap = cap_among({ceiling, deep_wall, {{9, 9, 9}, 1}}, {-5, 0, 0});
  CHECK(cap.axis.x == Approx(-1));
  CHECK(cap.height == Approx(0.1).margin(1e-3));
}

TEST_CASE("a lamp stays whole unless an opaque sphere parts it from every ray") {
  CHECK(cap_among({{{0, 5, 0}, 1}}, {0, -5, 0}).height == 2);
  CHECK(cap_among({{{0, 0.1, 0}, 50}}, {0, -5, 0}).height == 2);
  CHECK(cap_among({{ceiling.center, ceiling.radius, 1}}, {0, -5, 0}).height == 2);
  CHECK(cap_among({ceiling}, {0, 2, 0}, 3).height == 2);
}

TEST_CASE("a lamp that is shut away has no cap") {
  CHECK(cap_among({{{}, 2}}, {0, -5, 0}).height == 0);
  CHECK(cap_among({{{0.5, 0, 0}, 2}}, {0, -5, 0}).height == 0);
  CHECK(cap_among({{{0, -5, 0}, 2}}, {0, -5, 0}).height == 0);
}
