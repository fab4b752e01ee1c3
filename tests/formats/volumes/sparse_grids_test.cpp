// The files of files/ were written by OpenVDB 10 and its NanoVDB. Most of their grids hold a "ramp", 4 + x + 16y + 64z
// from the index (-3, 1, 6) to (9, 3, 8), and those named "color" hold the index itself.
#include "formats/input.h"
#include "formats/volumes/grid_support.h"

using namespace raykiln;
using namespace raykiln::test;

static const Transform turned_lattice{{0, 2, 0}, {-1, 0, 0}, {0, 0, 3}, {10, 20, 30}};

static std::string sparse_file(const std::string& name) {
  return read_input(source_path("tests/formats/volumes/files") / name);
}

// How far a grid is from the ramp at most, in a range that spans several leaves.
static float distance_from_ramp(const VolumeGrid& grid, const Transform& from_indices, float background = 0) {
  const CellRange indices{{-5, 0, 3}, {15, 4, 6}};
  const Vec3 first = inverse(grid.from_cells).point(from_indices.point(indices.first.as<double>()));
  const std::vector<float> values = values_in(grid, {(first + Vec3::all(0.5)).as<int32_t>(), indices.size});
  float most = 0;
  for (int z = 3; z <= 8; z++)
    for (int y = 0; y <= 3; y++)
      for (int x = -5; x <= 9; x++) {
        const float wanted = x >= -3 && y >= 1 && z >= 6 ? float(4 + x + 16 * y + 64 * z) : background;
        most = std::max(most, std::abs(values[indices.index_of({x, y, z})] - wanted));
      }
  return most;
}

TEST_CASE("Grids: OpenVDB's leaves, tiles, backgrounds, vectors and transforms are read") {
  GridFiles files;
  const VolumeFrame frame = files.read("nameless", gzipped(sparse_file("several.vdb.gz")));
  std::vector<std::string_view> names;
  for (const SharedGrid& grid : frame.grids) names.push_back(grid->name);
  REQUIRE(join(names, ", ") == "density, temperature, color, mask, copy, far, grid 7");
  CHECK(contains(files.warnings.at(0), "\"view\" is not read"));
  CHECK(frame.subject == GridSubject::cloud);

  const VolumeGrid &density = *frame.grids[0], &far = *frame.grids[5];
  CHECK(distance_from_ramp(density, turned_lattice) == 0);
  CHECK(value_near(density, turned_lattice.point({23, 7, 7})) == 5);
  CHECK(value_near(density, turned_lattice.point({255, 127, 0})) == 7);
  CHECK((density.blocks.size() == 6 + 1 + 4096 && density.edge == GridEdge::fading));
  CHECK(distance_from_ramp(*frame.grids[1], {}, 293) == 0);
  CHECK(value_near(*frame.grids[2], {-2, 3, 7}, 2) == 7);
  CHECK(value_near(*frame.grids[3], {-2, 3, 7}) == 1);
  CHECK(frame.grids[4]->hash == density.hash);
  CHECK((far.size == Cell::all(120'001) && far.blocks.size() == 2 && value_near(far, Vec3::all(60'000)) == 2));
  CHECK(frame.grids[6]->blocks.empty());
}

TEST_CASE("Grids: OpenVDB's other types are read, and its points are passed over") {
  GridFiles files;
  std::vector<float> values;
  for (const SharedGrid& grid : files.read("a.vdb", sparse_file("types.vdb.gz")).grids)
    values.push_back(value_near(*grid, {1, 2, 3}, grid->channels - 1));
  CHECK(values == std::vector<float>{2, 3, 4, 1, 5, 6});
  CHECK(contains(files.warnings.at(0), "it holds points"));
}

TEST_CASE("Grids: a level set is 0 far outside, and greatest inside") {
  const VolumeFrame frame = GridFiles().read("a.vdb", sparse_file("sphere.vdb.gz"));
  CHECK((frame.subject == GridSubject::level_set && frame.surface_level == 1.5));
  for (const auto& [radius, value] : {std::pair{0., 3.}, {7., 2.}, {7.5, 1.5}, {8.5, 0.5}, {11., 0.}})
    CHECK(value_near(*frame.grids[0], {0, -radius, 0}) == Approx(value).margin(0.01));
}

TEST_CASE("Grids: a broken OpenVDB file is refused, whatever it does to the library") {
  GridFiles files;
  const std::string whole = sparse_file("several.vdb.gz");
  files.check_refusal("a.vdb", "text", "does not begin");
  files.check_refusal("a.vdb", whole.substr(0, whole.size() / 2), "cut off");
  files.check_refusal("a.vdb", sparse_file("huge.vdb.gz"), "limit of 33554432 blocks");

  std::string long_name = whole;
  put<uint32_t>(long_name, whole.find("density") - 4, {0xF0000000});
  files.check_refusal("a.vdb", long_name, "more memory than the limit");

  // The library copies as many bytes as a negative length of compressed data says, to a buffer of fixed size.
  std::string overrun = whole + std::string(1 << 20, 'a');
  put<int64_t>(overrun, whole.find("\x02\x01\x21\x04") - 8, {-(1 << 20)});
  files.check_refusal("a.vdb", overrun, "damaged");
}

TEST_CASE("Grids: NanoVDB is read in each codec and precision") {
  GridFiles files;
  const VolumeFrame frame = files.read("nameless", sparse_file("several.nvdb"));
  REQUIRE(frame.grids.size() == 6);
  const std::pair<std::string, float> tolerances[] = {
      {"density", 0}, {"fp4", 20}, {"fp8", 1.2}, {"fp16", 0.005}, {"fpn", 0.5}};
  for (size_t i = 0; i < std::size(tolerances); i++) {
    CHECK(frame.grids[i]->name == tolerances[i].first);
    CHECK(distance_from_ramp(*frame.grids[i], turned_lattice) <= tolerances[i].second);
  }
  CHECK(value_near(*frame.grids[5], turned_lattice.point({-2, 3, 7}), 1) == 3);

  const std::string plain = sparse_file("plain.nvdb.gz"), bare = plain.substr(plain.find("NanoVDB", 1));
  for (const std::string& file :
       {plain, gzipped(plain), bare, sparse_file("blosc.nvdb.gz"), "NanoVDB2" + plain.substr(8)})
    CHECK(files.grid("a.nvdb", file)->hash == frame.grids[0]->hash);
  CHECK(files.read("a.nvdb", plain + plain).grids.size() == 2);
}

TEST_CASE("Grids: a broken NanoVDB file is refused with its cause") {
  GridFiles files;
  for (const char* name : {"plain.nvdb.gz", "blosc.nvdb.gz", "several.nvdb"}) {
    std::string file = sparse_file(name);
    files.check_refusal("a.nvdb", file.substr(0, file.size() - 1), "cut off");
    put<uint64_t>(file, 16, {uint64_t(1) << 40});
    files.check_refusal("a.nvdb", file, "cut off");
  }
  std::string file = sparse_file("plain.nvdb.gz");
  const size_t root_offset = file.find("NanoVDB", 1) + 672 + 24;
  put<int64_t>(file, root_offset, {-5000});
  files.check_refusal("a.nvdb", file, "out of place");
  put<uint32_t>(file, 8, {29 << 21});
  files.check_refusal("a.nvdb", file, "version 29");
}
