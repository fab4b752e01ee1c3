#include "staging/particles/spacing.h"

#include <cstdint>
#include <vector>

#include "core/integers.h"
#include "core/reduce.h"

namespace raykiln {
namespace {

constexpr size_t most_probes = 127;

// Finds the probes that may lie within a given reach of a point, through a hashed grid.
class ProbeGrid {
 public:
  ProbeGrid(const std::vector<Vec3>& probes, double reach)
      : cells_per_length_(0.49 / reach), buckets_(1 << bucket_bits) {
    // A cell is wider than a probe's surroundings, so their corners touch every cell that they overlap.
    const Vec3 padding = Vec3::all(std::isfinite(reach) ? reach : 0);
    for (size_t i = 0; i < probes.size(); i++)
      for (int corner = 0; corner < 8; corner++) {
        std::vector<uint8_t>& bucket =
            buckets_[bucket_of(Box{probes[i] - padding, probes[i] + padding}.corner(corner))];
        if (bucket.empty() || bucket.back() != i) bucket.push_back(uint8_t(i));
      }
  }

  const std::vector<uint8_t>& near(Vec3 point) const { return buckets_[bucket_of(point)]; }

 private:
  static constexpr int bucket_bits = 13;

  size_t bucket_of(Vec3 point) const {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
      const auto cell = int64_t(std::clamp(point[axis] * cells_per_length_, -1e18, 1e18));
      hash = (hash + uint64_t(cell)) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
    }
    return hash % buckets_.size();
  }

  double cells_per_length_;
  std::vector<std::vector<uint8_t>> buckets_;
};

struct Nearest {
  std::vector<double> squared_distances;  // of each probe

  void extend(const Nearest& other) {
    for (size_t i = 0; i < squared_distances.size(); i++)
      squared_distances[i] = std::min(squared_distances[i], other.squared_distances[i]);
  }
  double median() const {
    std::vector<double> sorted = squared_distances;
    std::sort(sorted.begin(), sorted.end());
    return std::sqrt(sorted[(sorted.size() - 1) / 2]);
  }
};

}  // namespace

std::optional<double> typical_spacing(size_t count, const std::function<Vec3(size_t)>& point_at) {
  if (count == 0) return std::nullopt;
  // Steps of the golden ratio do not fall in with the order of a lattice.
  std::vector<Vec3> probes(std::min(count, most_probes));
  for (size_t i = 0; i < probes.size(); i++) {
    const auto scattered = size_t(std::fmod(double(i) * std::numbers::phi, 1) * double(count));
    probes[i] = point_at(probes.size() == count ? i : scattered);
  }

  // The median among some of the points bounds that among more of them, so each round searches smaller cells.
  Nearest nearest{std::vector(probes.size(), infinity)};
  constexpr size_t first_round = 1024, growth = 32;
  for (size_t wanted = first_round;; wanted *= growth) {
    const size_t stride = divide_up(count, wanted);
    const ProbeGrid grid(probes, nearest.median());
    nearest = parallel_reduce(count / stride, nearest, [&](Nearest& part, size_t i) {
      const Vec3 point = point_at(i * stride);
      for (const uint8_t probe : grid.near(point))
        if (const Vec3 gap = point - probes[probe]; dot(gap, gap) > 0)
          part.squared_distances[probe] = std::min(part.squared_distances[probe], dot(gap, gap));
    });
    if (stride == 1) return std::isfinite(nearest.median()) ? std::optional(nearest.median()) : std::nullopt;
  }
}

}  // namespace raykiln
