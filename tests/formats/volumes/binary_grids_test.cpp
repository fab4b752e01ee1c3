#include "formats/volumes/grid_support.h"

using namespace raykiln;
using namespace raykiln::test;
using std::endian;

static std::string vol_file(Cell size, int32_t channels) {
  return "VOL\3" + bytes_of({1, size.x, size.y, size.z, channels}) + bytes_of<float>({-1, 0, 0, 1, 3, 8}) +
         stored_as<float>(counted(CellRange{{}, size}.count() * channels));
}

// Of 2x3x4 samples, which are 1, 2 and 3 apart along the cell's axes.
static std::string mrc_header(int32_t mode, endian order = endian::little) {
  std::string header(1024, '\0');
  put(header, 0, {2, 3, 4, mode, 0, 0, 0, 10, 10, 10}, order);
  put<float>(header, 40, {10, 20, 30, 90, 90, 90}, order);
  put(header, 64, {1, 2, 3}, order);
  return header.replace(208, 4, "MAP ");
}

// Of 2x3x4 shorts, which are 1, 2 and 3 apart.
static std::string nifti_header(endian order = endian::little) {
  std::string header(352, '\0');
  put(header, 0, {348}, order);
  put<int16_t>(header, 40, {3, 2, 3, 4, 1, 1, 1, 1}, order);
  put<int16_t>(header, 70, {4, 16}, order);
  put<float>(header, 76, {1, 1, 2, 3, 0, 0, 0, 0, 352}, order);
  return header.replace(344, 3, "n+1");
}

TEST_CASE("Grids: a Mitsuba volume fills its box") {
  GridFiles files;
  const SharedGrid grid = files.grid("nameless", vol_file({2, 3, 4}, 3));
  CHECK(all_values(*grid, 1) == counted(24, 2, 3));
  CHECK(is_near(grid->from_cells.point(grid->extent().lower), {-1, 0, 0}));
  CHECK(is_near(grid->from_cells.point(grid->extent().upper), {1, 3, 8}));
  CHECK(files.grid("a.vol.gz", gzipped(vol_file({2, 3, 4}, 3)))->hash == grid->hash);

  const std::string whole = vol_file({2, 3, 4}, 1), packed = gzipped(whole);
  files.check_refusal("a.vol", whole.substr(0, 20), "cut off");
  files.check_refusal("a.vol", whole.substr(0, whole.size() - 1), "cut off");
  files.check_refusal("a.vol.gz", packed.substr(0, packed.size() - 4), "cut off");
  files.check_refusal("a.vol.gz", packed.substr(0, packed.size() - 8) + "checksum", "damaged");
  files.check_refusal("a.vol", vol_file({2, 3, 4}, 6), "6 channels");
  std::string boastful = whole;
  put(boastful, 8, {2000, 2000, 2000});
  files.check_refusal("a.vol.gz", gzipped(boastful), "cannot hold");
  put(boastful, 8, {100'000, 100'000, 100'000});
  files.check_refusal("a.vol", boastful, "limit");
}

TEST_CASE("Grids: a survey finds the range of each block, and takes what is not finite for 0") {
  std::string file = vol_file({259, 9, 2}, 1);
  put<float>(file, 48, {NAN, INFINITY});
  const SharedGrid grid = GridFiles().grid("a.vol", file);
  REQUIRE(grid->blocks.size() == 33 * 2);
  for (const GridBlock& block : grid->blocks) {
    const auto [low, high] =
        std::ranges::minmax(values_in(*grid, {block.first, min(grid->size - block.first, Cell::all(8))}));
    CHECK((block.low == low && block.high == high));
  }
  CHECK((grid->low == 0 && grid->high == 259 * 9 * 2));
}

TEST_CASE("Grids: a map is read in each mode and byte order") {
  GridFiles files;
  const std::vector<float> values = counted(24, -5), large = counted(24, 40'000);
  for (const endian order : {endian::little, endian::big}) {
    CHECK(all_values(*files.grid("a", mrc_header(0, order) + stored_as<int8_t>(values))) == values);
    CHECK(all_values(*files.grid("a", mrc_header(1, order) + stored_as<int16_t>(values, order))) == values);
    CHECK(all_values(*files.grid("a", mrc_header(2, order) + stored_as<float>(values, order))) == values);
    CHECK(all_values(*files.grid("a", mrc_header(6, order) + stored_as<uint16_t>(large, order))) == large);
    const std::string halves = bytes_of<uint16_t>({0x3C00, 0xC100, 0x0001, 0x7C00}, order) + std::string(40, '\0');
    CHECK(values_in(*files.grid("a", mrc_header(12, order) + halves), {{}, {2, 2, 1}}) ==
          std::vector<float>{1, -2.5, 0x1p-24, 0});
  }
  std::string old_bytes = mrc_header(0) + stored_as<uint8_t>(counted(24, 200));
  put<float>(old_bytes, 76, {200, 223});
  CHECK(files.grid("a.mrc", old_bytes)->high == 223);
  files.check_refusal("a.mrc", mrc_header(4) + std::string(200, '\0'), "mode is 4");
  files.check_refusal("a.mrc", mrc_header(2) + std::string(95, '\0'), "cut off");
}

TEST_CASE("Grids: a map lies where its axes, starts, origin and cell put it") {
  GridFiles files;
  std::string file = mrc_header(0) + "symmetry" + stored_as<int8_t>(counted(24));
  put(file, 92, {8});
  put(file, 16, {1, 2, -1});
  put(file, 64, {3, 1, 2});
  const SharedGrid grid = files.grid("a.ccp4", file);
  CHECK((grid->size == Cell{2, 3, 4} && all_values(*grid) == counted(24)));
  CHECK(is_placed(*grid, {{0, 0, 3}, {1, 0, 0}, {0, 2, 0}, {2, -2, 3}}));

  put<float>(file, 60, {120});
  put<float>(file, 196, {7, 8, 9});
  CHECK(is_placed(*files.grid("a.map", file), {{0, 0, 3}, {1, 0, 0}, {-1, std::sqrt(3), 0}, {7, 8, 9}}));

  put(file, 36, {2});
  put(file, 88, {401});
  CHECK(all_values(*files.open("stack.mrc", file)->read(1).value().grids[0]) == counted(12, 13));
  put(file, 64, {1, 1, 2});
  files.check_refusal("a.mrc", file, "order of axes");
}

TEST_CASE("Grids: NIfTI is placed by its sform, or else its qform, in millimetres") {
  GridFiles files;
  const endian order = GENERATE(endian::little, endian::big);
  std::string file = nifti_header(order) + stored_as<int16_t>(counted(24), order);
  CHECK(is_placed(*files.grid("nameless", file), scaling({1, 2, 3})));

  put<int16_t>(file, 252, {1}, order);
  put<float>(file, 76, {-1}, order);
  put<float>(file, 256, {0, 0, std::sqrt(0.5f), 7, 8, 9}, order);
  CHECK(is_placed(*files.grid("a.nii", file), {{0, 1, 0}, {-2, 0, 0}, {0, 0, -3}, {7, 8, 9}}));

  put<int16_t>(file, 254, {2}, order);
  put<float>(file, 280, {1000, 500, 0, 4000, 0, 2000, 0, 0, 0, 0, 3000, 0}, order);
  put<char>(file, 123, {3});
  put<float>(file, 112, {2, -10}, order);
  const SharedGrid grid = files.grid("a.nii.gz", gzipped(file));
  CHECK(is_placed(*grid, {{1, 0, 0}, {0.5, 2, 0}, {0, 0, 3}, {4, 0, 0}}));
  CHECK(all_values(*grid) == counted(24, -8, 2));
}

TEST_CASE("Grids: NIfTI has frames, colours, pairs of files and a second version") {
  GridFiles files;
  std::string file = nifti_header() + stored_as<int16_t>(counted(144));
  put<int16_t>(file, 40, {5, 2, 3, 4, 2, 3});
  const auto series = files.open("a.nii", file);
  CHECK((series->frame_count() == 2 && !series->read(2)));
  CHECK(all_values(*series->read(1).value().grids[0], 2) == counted(24, 121));
  files.check_refusal("cut.nii", file.substr(0, file.size() - 1), "cut off");

  std::string rgb = nifti_header() + stored_as<uint8_t>(counted(72, 184));
  put<int16_t>(rgb, 70, {128});
  CHECK(all_values(*files.grid("rgb.nii", rgb), 2).back() == 1);
  put<int16_t>(rgb, 70, {32});
  files.check_refusal("complex.nii", rgb, "COMPLEX64");

  std::string header = nifti_header().replace(344, 3, "ni1");
  put<float>(header, 108, {0});
  files.check_refusal("pair.hdr", header, "pair.img");
  CHECK(all_values(*files.grid("pair.img", stored_as<int16_t>(counted(24)))) == counted(24));
  CHECK(all_values(*files.grid("pair.hdr", header)) == counted(24));

  std::string second = std::string(544, '\0').replace(4, 3, "n+2") + stored_as<double>(counted(24), endian::big);
  put(second, 0, {540}, endian::big);
  put<int16_t>(second, 12, {64}, endian::big);
  put<int64_t>(second, 16, {3, 2, 3, 4}, endian::big);
  put<double>(second, 104, {1, 4, 5, 6}, endian::big);
  const SharedGrid grid = files.grid("second", second);
  CHECK((all_values(*grid) == counted(24) && is_placed(*grid, scaling({4, 5, 6}))));
}
