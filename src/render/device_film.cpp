#include "render/device_film.h"

#include <bit>

namespace raykiln {

static_assert(std::endian::native == std::endian::little, "the kernels' pairs of uints are read as uint64_t");

constexpr size_t counter_count = size_t(COUNTER_SETS) * COUNTERS_PER_SET;

DeviceFilm::DeviceFilm(const Device& device, const DeviceScene& scene, Tiling size)
    : device_(device),
      row_length_(size_t(size.width) * scene.film_channels()),
      height_(size.height),
      unit_(scene.film_unit()),
      sums_(device.allocate(bytes(), concat("a picture of ", size.width, "x", height_))),
      counters_(device.allocate(counter_count * sizeof(uint64_t), "the counters")),
      tiles_(device.allocate_unset(size.tile_count() * sizeof(uint32_t), "the tiles")) {}

void DeviceFilm::list_tiles(const std::vector<uint32_t>& tiles) const { device_.overwrite(tiles_, tiles); }

void DeviceFilm::clear() const {
  device_.fill_with_zeros(sums_);
  device_.fill_with_zeros(counters_);
}

void DeviceFilm::read_rows(uint32_t first_row, std::span<uint64_t> rows) const {
  device_.download(sums_, first_row * row_length_, rows);
}

PathCounts DeviceFilm::read_counts() const {
  const std::vector<uint64_t> counters = device_.download<uint64_t>(counters_, counter_count);
  PathCounts counts;
  for (size_t set = 0; set < counters.size(); set += COUNTERS_PER_SET) {
    counts.paths += counters[set + COUNTER_PATHS];
    counts.rays += counters[set + COUNTER_RAYS];
    counts.rejected_samples += counters[set + COUNTER_REJECTED];
    counts.useful_segment_lanes += counters[set + COUNTER_SEGMENT_LANES];
    counts.segment_lanes += counters[set + COUNTER_SEGMENT_LANES + 1];
    counts.useful_node_lanes += counters[set + COUNTER_NODE_LANES];
    counts.node_lanes += counters[set + COUNTER_NODE_LANES + 1];
  }
  return counts;
}

}  // namespace raykiln
