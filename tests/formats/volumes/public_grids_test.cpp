#include <nlohmann/json.hpp>
#include <numeric>

#include "core/os/files.h"
#include "formats/volumes/grid_support.h"

using namespace raykiln;
using namespace raykiln::test;

static Vec3 fact_vector(const nlohmann::json& list) { return {list[0], list[1], list[2]}; }

// The lengths and angles of a map's cell, and its first indices.
static void check_map_cell(const VolumeGrid& grid, const nlohmann::json& facts) {
  const Vec3 steps[] = {grid.from_cells.x, grid.from_cells.y, grid.from_cells.z};
  Vec3 edges[3];
  for (int i = 0; i < 3; i++) {
    const int axis = int(facts["axis_order"][i]) - 1;
    edges[axis] = steps[i] * double(facts["sampling"][axis]);
  }
  for (int i = 0; i < 3; i++) {
    CHECK(length(edges[i]) == Approx(double(facts["cell"][i])));
    const double cosine = dot(normalize(edges[(i + 1) % 3]), normalize(edges[(i + 2) % 3]));
    CHECK(std::acos(cosine) == Approx(radians(facts["cell"][3 + i])));
  }
  CHECK(is_near(grid.from_cells.origin, grid.from_cells.vector(fact_vector(facts["start"]))));
}

TEST_CASE("Grids: the public scientific files agree with other readers") {
  SKIP_UNLESS(std::filesystem::exists(data_path("science/facts.json")), "the public scientific files are not here");
  const auto all_facts = nlohmann::json::parse(read_file(data_path("science/facts.json")));
  int count = 0;
  for (const auto& item : all_facts.items()) {
    const nlohmann::json& facts = item.value();
    if (!facts.contains("grid")) continue;
    count++;
    CAPTURE(item.key());
    const VolumeFrame frame = read_volume(data_path("science") / item.key(), {});
    const VolumeGrid& grid = *frame.grids.at(0);
    CHECK(grid.size.as<double>() == fact_vector(facts["grid"]));
    CHECK(grid.low == Approx(double(facts["range"][0])));
    CHECK(grid.high == Approx(double(facts["range"][1])));
    const std::vector<float> values = all_values(grid);
    CHECK(std::accumulate(values.begin(), values.end(), 0.) / double(values.size()) ==
          Approx(double(facts["mean"])).margin(1e-10));

    CHECK((frame.atoms ? frame.atoms->positions.size() : 0) == facts.value("atoms", size_t(0)));
    if (facts.contains("origin")) CHECK(is_near(grid.from_cells.origin, fact_vector(facts["origin"])));
    if (facts.contains("cell")) check_map_cell(grid, facts);
    for (int axis = 0; axis < 3; axis++) {
      Vec3 unit;
      unit[axis] = 1;
      const Vec3 step = grid.from_cells.vector(unit);
      if (facts.contains("cell_vectors"))
        CHECK(is_near(step * double(grid.size[axis]), fact_vector(facts["cell_vectors"][axis])));
      if (facts.contains("space_directions")) CHECK(is_near(step, fact_vector(facts["space_directions"][axis])));
      if (!facts.contains("affine")) continue;
      const nlohmann::json& rows = facts["affine"];
      CHECK(is_near(step, {rows[0][axis], rows[1][axis], rows[2][axis]}));
      CHECK(grid.from_cells.origin[axis] == double(rows[axis][3]));
    }
  }
  CHECK(count >= 7);
}

// The figures are those of OpenVDB's and NanoVDB's own accessors, and of NumPy.
TEST_CASE("Grids: the public clouds have their mass, in its place") {
  SKIP_UNLESS(std::filesystem::exists(data_path("volumes")), "the public volumes are not here");
  const std::tuple<const char*, double, Vec3> clouds[] = {
      {"wdas-cloud/wdas_cloud_sixteenth.vdb", 188542.104, {-12.99172, 45.16625, -28.62153}},
      {"dragon/dragon.vdb", 10186.861, {4.73607, 1.63718, 4.82272}},
      {"dragon/dragon_with_xform.vdb", 111538.403, {-2.62690, 3.02359, 1.40162}},
      {"teapot-cloud/geometry/teapot_cloud-RENDER-0.85.nvdb", 91680947.3, {-0.076907, -0.077323, -0.000554}},
      {"smoke/smoke.vol", 9470.826, {0.10807, 0.07258, 0.00471}}};
  for (const auto& [name, wanted_mass, wanted_center] : clouds) {
    CAPTURE(name);
    const SharedGrid grid = read_volume(data_path("volumes") / name, {}).grids.at(0);
    double mass = 0, x = 0, y = 0, z = 0;
    for (const GridBlock& block : grid->blocks) {
      const std::vector<float> values = values_in(*grid, {block.first, Cell::all(8)});
      const auto [left, bottom, back] = block.first;
      const float* value = values.data();
      for (int i = 0; i < 512 && back + i / 64 < grid->size.z; i++, value++)
        mass += *value, x += *value * double(left + i % 8), y += *value * double(bottom + (i >> 3 & 7)),
            z += *value * double(back + (i >> 6));
    }
    CHECK(mass == Approx(wanted_mass).epsilon(1e-6));
    CHECK(is_near(grid->from_cells.point(Vec3{x, y, z} / mass), wanted_center));
  }
}
