#include "pack/volumes/brick_tree.h"

#include "support/catch.h"

using namespace raykiln;

namespace {

class WavySamples : public GridSamples {
 public:
  void read(CellRange range, uint32_t, std::span<float> values) const override {
    for (size_t i = 0; i < values.size(); i++) {
      const Cell cell = range.first + Cell{int32_t(i % range.size.x), int32_t(i / range.size.x % range.size.y),
                                           int32_t(i / range.size.x / range.size.y)};
      const bool is_in_corner = max_component(cell) < 8 || min_component(cell) >= longest_grid_side - 8;
      values[i] = is_in_corner ? float(1 + (cell.x + 2 * cell.y + 5 * cell.z) % 7) : 0;
    }
  }
};

SharedGrid two_far_corners() {
  return surveyed({.size = Cell::all(longest_grid_side), .samples = std::make_shared<WavySamples>()},
                  {Cell{}, Cell::all(longest_grid_side - 8)});
}

}  // namespace

TEST_CASE("a sparse grid takes memory only where it is filled") {
  PackedWorld packed;
  BrickPages pages(1 << 20);
  build_brick_tree(*two_far_corners(), pages, packed);
  CHECK(pages.page_count() == 16);
  CHECK(packed.volume_nodes.size() < 100'000);
}

TEST_CASE("pages that the host does not keep come back from their file") {
  PackedWorld packed;
  BrickPages kept(1 << 20), spilled(2 * sizeof(Page));
  const SharedGrid grid = two_far_corners();
  build_brick_tree(*grid, kept, packed), build_brick_tree(*grid, spilled, packed);
  REQUIRE(spilled.page_count() == kept.page_count());
  for (uint32_t page = 0; page < kept.page_count(); page++) {
    Page from_memory{}, from_file{};
    kept.read(page, from_memory), spilled.read(page, from_file);
    CHECK(from_file == from_memory);
    CHECK(from_file != Page{});
  }
}
