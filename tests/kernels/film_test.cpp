#include "film/tiles.h"
#include "kernels/probe.h"
#include "shared/frame_records.h"
#include "support/catch.h"
#include "support/device.h"
#include "support/lanes.h"

using namespace raykiln;
using namespace raykiln::test;

TEST_CASE("the pixel order visits every pixel once and in its own tile") {
  const Device& device = test_device();
  cl::Kernel kernel(build_probes("film.cl", 1, {}), "list_pixels");
  const std::pair<uint32_t, uint32_t> sizes[] = {{1, 1},  {1, 97},  {97, 1},    {8, 4},     {3, 11},     {37, 23},
                                                 {64, 2}, {64, 48}, {65535, 3}, {2, 65535}, {1921, 1083}};
  for (const auto& size : sizes) {
    const uint32_t width = size.first, height = size.second, count = width * height;
    CAPTURE(width, height);
    const FrameRecord frame = {.width = width, .height = height};
    const cl::Buffer settings = device.upload(std::vector{frame}, "the frame");
    const cl::Buffer pixels = device.allocate(count * sizeof(cl_uint2), "the pixels");
    const Tiling tiling{width, height};
    const std::vector<uint32_t> order = scattered_tiles(tiling);
    const cl::Buffer tiles = device.upload(order, "the tiles");
    set_arguments(kernel, 0, settings, tiles, pixels);
    device.wait(device.launch(kernel, count, 1));

    std::vector<char> visited(count);
    uint32_t slot = 0;
    for (const cl_uint2& pixel : device.download<cl_uint2>(pixels, count)) {
      const uint32_t x = pixel.s[0], y = pixel.s[1], tile = order[slot++ / TILE_PIXELS];
      if (x < width && y < height && tiling.tile_of(x, y) == tile) visited[y * width + x] = 1;
    }
    CHECK(std::count(visited.begin(), visited.end(), 1) == count);
  }
}

TEST_CASE("a sample that is not finite is dropped alone and counted") {
  AT_EACH_WIDTH;
  const Device& device = test_device();
  std::vector<float> greens(64, 0.25f);
  greens[0] = greens[17] = NAN;
  greens[18] = INFINITY;
  greens[63] = -INFINITY;

  constexpr size_t counter_count = size_t(COUNTER_SETS) * COUNTERS_PER_SET;
  const cl::Buffer samples = device.upload(greens, "the samples");
  const cl::Buffer film = device.allocate(3 * sizeof(uint64_t), "the film");
  const cl::Buffer counters = device.allocate(counter_count * sizeof(uint64_t), "the counters");
  cl::Kernel kernel(build_probes("film.cl", lanes, {}), "add_samples");
  set_arguments(kernel, 0, samples, film, counters);
  device.wait(device.launch(kernel, greens.size() / lanes, 1));

  constexpr uint64_t one = 1 << FILM_FRACTION_BITS;
  CHECK(device.download<uint64_t>(film, 3) == std::vector{60 * one, 15 * one, 60 * one});
  const std::vector<uint64_t> counts = device.download<uint64_t>(counters, counter_count);
  uint64_t rejected = 0;
  for (size_t i = COUNTER_REJECTED; i < counter_count; i += COUNTERS_PER_SET) rejected += counts[i];
  CHECK(rejected == 4);
}
