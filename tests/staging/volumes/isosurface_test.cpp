#include "staging/isosurface/isosurface.h"

#include <random>

#include "formats/options/selection_text.h"
#include "formats/options/values.h"
#include "staging/volumes/derived_grids.h"
#include "staging/volumes/grid_support.h"
#include "support/catch.h"

using namespace raykiln;
using namespace raykiln::test;

namespace {

// It is 1/e on the unit sphere.
SharedGrid bell_on(const Transform& axes) {
  return grid_of_formula(Cell::all(25), axes * translation(Vec3::all(-12)),
                         [](Vec3 p) { return std::exp(-dot(p, p)); });
}

Transform lattice_axes(int kind) {
  const Transform skewed{{0.2, 0, 0}, {0.08, 0.18, 0}, {0.03, -0.06, 0.22}, {}};
  return kind == 0 ? scaling(Vec3::all(0.2)) : kind == 1 ? skewed : scaling({-1, 1, 1}) * skewed;
}

constexpr IsoLevel unit_sphere{1 / std::numbers::e};

}  // namespace

TEST_CASE("Isosurface: a sphere is closed and round under skewed and mirrored axes", "[repetitive]") {
  const SharedGrid grid = bell_on(lattice_axes(GENERATE(0, 1, 2)));
  const Mesh mesh = isosurface(*grid, unit_sphere, GridRegion(*grid));
  CHECK(is_watertight(mesh));
  CHECK(mesh.triangles.size() == 2 * mesh.positions.size() - 4);  // Euler's formula, so every vertex is shared
  CHECK(enclosed_volume(mesh, grid->from_cells) == Approx(4 * pi / 3).epsilon(0.003));
  double worst_radius = 0, worst_cosine = 1;
  for (size_t i = 0; i < mesh.positions.size(); i++) {
    const Vec3 point = grid->from_cells.point(mesh.positions[i].as<double>());
    worst_radius = std::max(worst_radius, std::abs(length(point) - 1));
    worst_cosine =
        std::min(worst_cosine, dot(normalize(grid->from_cells.normal(mesh.normals[i].as<double>())), normalize(point)));
  }
  CHECK(worst_radius < 0.002);
  CHECK(worst_cosine > std::cos(radians(1)));
}

TEST_CASE("Isosurface: a cut-away is capped") {
  const SharedGrid grid = bell_on(lattice_axes(GENERATE(0, 2)));
  const Mesh mesh =
      isosurface(*grid, unit_sphere, GridRegion(*grid, required_comparisons({selection_from("x>0.5 and y<=0")})));
  CHECK(is_watertight(mesh));
  CHECK(enclosed_volume(mesh, grid->from_cells) == Approx(pi * 0.25 * 2.5 / 3 / 2).epsilon(0.01));
  CHECK(isosurface(*grid, unit_sphere, GridRegion(*grid, required_comparisons({selection_from("x>9")})))
            .triangles.empty());
  CHECK_THROWS_AS(GridRegion(*grid, required_comparisons({selection_from("x=0")})), BadValue);
}

TEST_CASE("Isosurface: a level below all values gives the whole box of any grid") {
  const Cell size = GENERATE(Cell{200, 9, 17}, Cell{200, 2, 1});
  const SharedGrid grid = grid_of_formula(size, {}, [](Vec3 p) { return p.x > 100 ? 1 : 0; });
  const Mesh mesh = isosurface(*grid, {-1}, GridRegion(*grid));
  CHECK(is_watertight(mesh));
  CHECK(enclosed_volume(mesh) == Approx(199 * (size.y - 1) * std::max(size.z - 1, 1)));
}

TEST_CASE("Isosurface: noise is closed on either side of 0 and is refused past the limit", "[repetitive]") {
  std::mt19937 random(1);
  auto grid = *grid_of_formula({300, 10, 4}, {}, [&](Vec3) { return double(random() % 9) - 4; });
  grid.edge = GENERATE(GridEdge::sharp, GridEdge::fading, GridEdge::clamped);
  for (const IsoLevel level : {IsoLevel{1}, IsoLevel{-0.5, true}}) {
    const Mesh mesh = isosurface(grid, level, GridRegion(grid));
    CHECK(is_watertight(mesh));
    CHECK(enclosed_volume(mesh) > 0);
    CHECK(std::ranges::all_of(mesh.normals, [](Vec3f normal) { return std::abs(length(normal) - 1) < 1e-4; }));
  }
  CHECK_THROWS_AS(isosurface(grid, {1}, GridRegion(grid), 1000), BadValue);
}

TEST_CASE("Isosurface: a vast sparse grid costs only its filled blocks") {
  struct TwoSpecks : GridSamples {
    void read(CellRange range, uint32_t, std::span<float> values) const override {
      std::ranges::fill(values, 0.0f);
      for (const Cell speck : {Cell::all(8), Cell::all(100'000)})
        if (min_component(min(speck - range.first, range.first + range.size - Cell::all(1) - speck)) >= 0)
          values[range.index_of(speck)] = 1;
    }
  };
  const SharedGrid grid = surveyed({.size = Cell::all(longest_grid_side), .samples = std::make_shared<TwoSpecks>()},
                                   {Cell::all(8), Cell::all(100'000)});
  CHECK(isosurface(*grid, {0.5}, GridRegion(*grid)).triangles.size() == 16);
}

TEST_CASE("Isosurface: a smoothed mask keeps its threads and a closed period repeats its first samples") {
  const SharedGrid thread = grid_of_formula(Cell::all(12), {}, [](Vec3 p) { return p.x == 0 && p.y == 5 ? 2 : 0; });
  std::array<float, 13> row{};
  smoothed_mask(thread)->read({{0, 5, 3}, {13, 1, 1}}, 0, row);
  CHECK((row[0] > 1 && row[1] > 0 && row[1] < 1));
  closed_period(thread)->read({{0, 5, 12}, {13, 1, 1}}, 0, row);
  CHECK(row == std::array<float, 13>{2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2});
}
