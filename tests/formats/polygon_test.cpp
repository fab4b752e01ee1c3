#include "formats/polygon.h"

#include <numeric>
#include <random>

#include "formats/model_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

static Mesh triangulated(const std::vector<Vec3f>& outline) {
  Mesh mesh{.positions = outline};
  std::vector<uint32_t> corners(outline.size());
  std::iota(corners.begin(), corners.end(), 0);
  triangulate(outline, corners, mesh.triangles);
  return mesh;
}

// Triangles stray outside an outline only if some wind the other way.
static void check_fills(std::vector<Vec3f> outline) {
  for (const int back : {1, 0}) {
    const Mesh mesh = triangulated(outline);
    CHECK(mesh.triangles.size() == outline.size() - 2);
    CHECK(facing_areas(mesh)[back] == 0);
    std::ranges::reverse(outline);
  }
}

TEST_CASE("a concave polygon keeps its outline from any first corner") {
  std::vector<Vec3f> outline =
      GENERATE(std::vector<Vec3f>{{0, 0}, {2, 1}, {0, 2}, {1, 1}},
               std::vector<Vec3f>{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
               // A square with a bridge to a hole.
               std::vector<Vec3f>{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}});
  for (size_t i = 0; i < outline.size(); i++) {
    check_fills(outline);
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
  }
}

TEST_CASE("random stars are filled") {
  const int count = GENERATE(5, 9, 40, 300, 20000);
  std::mt19937 random(count);
  std::vector<Vec3f> outline;
  for (int i = 0; i < count; i++) {
    const double radius = std::uniform_real_distribution(0.3, 1.0)(random), angle = 2 * pi * i / count;
    outline.push_back(Vec3{radius * std::cos(angle), radius * std::sin(angle)}.as<float>());
  }
  check_fills(outline);
}

TEST_CASE("a comb of long slanted teeth is filled") {
  std::vector<Vec3f> outline{{-1, -1}};
  for (int i = 0; i < 5000; i++) outline.insert(outline.end(), {{float(i), 0}, {float(i + 9000), 9000}});
  outline.push_back({5000, -1});
  std::ranges::reverse(outline);
  check_fills(outline);
}

TEST_CASE("polygons that cross themselves or have no area keep their count") {
  CHECK(triangulated({{0, 0}, {1, 1}, {1, 0}, {0, 1}}).triangles.size() == 2);
  CHECK(triangulated({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}).triangles.size() == 3);
  CHECK(triangulated(std::vector<Vec3f>(6)).triangles.size() == 4);
}
