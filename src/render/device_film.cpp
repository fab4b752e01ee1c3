#include "render/device_film.h"

#include <bit>

#include "film/tiles.h"

namespace raykiln {

static_assert(std::endian::native == std::endian::little, "the kernels' pairs of uints are read as uint64_t");

constexpr size_t counter_count = size_t(COUNTER_SETS) * COUNTERS_PER_SET;

DeviceFilm::DeviceFilm(const Device& device, const DeviceScene& scene)
    : device_(device),
      shape_{.width = scene.frame().width,
             .height = scene.frame().height,
             .channels = scene.features().alpha ? 4u : 3u,
             .unit = std::ldexp(1.0 / scene.frame().film_scale, -FILM_FRACTION_BITS)},
      sums_(device.allocate(bytes(), concat("a picture of ", shape_.width, "x", shape_.height))),
      counters_(device.allocate(counter_count * sizeof(uint64_t), "the counters")),
      tiles_(device.upload(scattered_tiles({shape_.width, shape_.height}), "the tiles")) {}

Film DeviceFilm::read(uint32_t samples) const {
  Film film = shape_;
  film.samples = samples;
  film.sums = device_.download<uint64_t>(sums_, sum_count());
  return film;
}

PathCounts DeviceFilm::read_counts() const {
  const std::vector<uint64_t> counters = device_.download<uint64_t>(counters_, counter_count);
  PathCounts counts;
  for (size_t set = 0; set < counters.size(); set += COUNTERS_PER_SET) {
    counts.paths += counters[set + COUNTER_PATHS];
    counts.rays += counters[set + COUNTER_RAYS];
    counts.rejected_samples += counters[set + COUNTER_REJECTED];
  }
  return counts;
}

}  // namespace raykiln
