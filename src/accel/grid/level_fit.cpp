#include "accel/grid/level_fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>

#include "shared/grid_records.h"

namespace raykiln::grid {
namespace {

// With at least two cells along the other axes, this keeps the count along each within a byte.
constexpr double most_cells_of_primitive = 1000;
constexpr double tolerable_crowding = 3;

double product(Vec3 v) { return v.x * v.y * v.z; }
bool contains(const Box& box, Vec3 point) {
  return min(box.lower, point) == box.lower && max(box.upper, point) == box.upper;
}

// On average over its positions, and at most.
double mean_overlap(Vec3 size, double cell_size) { return product(size / cell_size + Vec3::all(1)); }
double most_overlap(Vec3 size, double cell_size) { return product(size / cell_size + Vec3::all(2)); }

// The least size for which a count that falls with the size is within the limit.
template <class Count>
double least_size(double limit, const Count& count_at) {
  double low = -60, high = 64;
  for (int step = 0; step < 20; step++) (count_at(std::exp2((low + high) / 2)) > limit ? low : high) = (low + high) / 2;
  return std::exp2(high);
}

Vec3 median_size(const std::vector<Extent>& sample) {
  std::vector<Vec3> sizes(sample.size());
  std::ranges::transform(sample, sizes.begin(), &Extent::size);
  const auto middle = sizes.begin() + (std::ssize(sizes) - 1) / 2;
  std::ranges::nth_element(sizes, middle, {}, [](Vec3 size) { return mean(size); });
  return *middle;
}

// How many other centres share a typical centre's cell, judged by how often two of the sample do.
double neighbours_in_cell(const std::vector<Extent>& sample, double count, const Box& region, double cell_size) {
  const Vec3 cells = cells_along(region.size(), cell_size) + Vec3::all(1);
  std::vector<uint64_t> keys;
  keys.reserve(sample.size());
  for (const Extent& extent : sample) {
    const auto [x, y, z] = ((extent.center - region.lower) / cell_size).as<uint64_t>();
    keys.push_back(x + uint64_t(cells.x) * (y + uint64_t(cells.y) * z));
  }
  std::ranges::sort(keys);
  size_t meetings = 0;
  for (size_t i = 1, run = 0; i < keys.size(); i++) meetings += run = keys[i] == keys[i - 1] ? run + 1 : 0;
  return 2 * double(meetings) * count / square(double(sample.size()));
}

// The box round the fullest part of the region, and all that adjoins it and is not much emptier.
Box densest_cluster(const std::vector<Extent>& sample, const Box& region) {
  struct Bin {
    size_t count = 0;
    Box centers;
  };
  const double side = max_component(region.size()) / 16;
  std::map<std::array<int, 3>, Bin> bins;
  for (const Extent& extent : sample) {
    const auto [x, y, z] = ((extent.center - region.lower) / side).as<int>();
    Bin& bin = bins[{x, y, z}];
    bin.count++, bin.centers.extend(extent.center);
  }
  const Bin fullest = std::ranges::max_element(bins, {}, [](const auto& entry) { return entry.second.count; })->second;
  Box cluster = fullest.centers;
  const auto join = [&](const auto& entry) {
    const Bin& bin = entry.second;
    const double gap = max_component(max(bin.centers.lower - cluster.upper, cluster.lower - bin.centers.upper));
    if (bin.count * 16 < fullest.count || gap > side) return false;
    cluster.extend(bin.centers);
    return true;
  };
  while (std::erase_if(bins, join) > 0) continue;
  // The sample misses the cluster's outermost members.
  const Vec3 rim = Vec3::all(max_component(cluster.size()) / 8);
  return {max(cluster.lower - rim, region.lower), min(cluster.upper + rim, region.upper)};
}

// Takes ever larger primitives while the level's pairs stay in proportion to its primitives.
double affordable_overlap(const std::vector<Extent>& sample, double cell_size, Tuning tuning) {
  const double allowance = 3 * tuning.cells_per_primitive;
  double saved = 0;
  std::vector<Vec3> large;
  for (const Extent& extent : sample) {
    const double cells = mean_overlap(extent.size, cell_size);
    if (cells <= allowance)
      saved += allowance - cells;
    else
      large.push_back(extent.size);
  }
  std::ranges::sort(large, {}, [&](Vec3 size) { return most_overlap(size, cell_size); });
  for (const Vec3 size : large)
    if ((saved += allowance - mean_overlap(size, cell_size)) < 0)
      return std::min(most_overlap(size, cell_size), most_cells_of_primitive);
  return most_cells_of_primitive;
}

}  // namespace

bool LevelFit::takes_size(Vec3 size) const { return most_overlap(size, cell_size) <= most_cells; }
bool LevelFit::takes(const Extent& extent) const { return contains(region, extent.center) && takes_size(extent.size); }

Vec3 cells_along(Vec3 size, double cell_size) {
  const Vec3 cells = size / cell_size;
  return max({std::floor(cells.x), std::floor(cells.y), std::floor(cells.z)}, Vec3::all(1));
}

double finest_cell_size(const Box& box, double count, Tuning tuning) {
  const double most_cells = std::clamp(16 * count / tuning.centers_per_cell, 0x1p15, 0x1p27);
  const double for_memory = least_size(
      most_cells, [&](double size) { return product(cells_along(box.size(), size) + Vec3::all(GRID_BLOCK_SIDE - 1)); });
  return std::max(for_memory, 0x1p-18 * max_component(max(-box.lower, box.upper)));
}

LevelFit fit_level(std::vector<Extent> sample, double count, const Box& centers, Tuning tuning) {
  const double per_sampled = count / double(sample.size());
  LevelFit fit{.region = centers};
  while (true) {
    count = per_sampled * double(sample.size());
    const Vec3 typical = median_size(sample);
    const double useful =
        least_size(tuning.cells_per_primitive, [&](double size) { return mean_overlap(typical, size); });
    const double possible = finest_cell_size(fit.region, count, tuning), finest = std::max(useful, possible);
    const double even = least_size(std::max(count / tuning.centers_per_cell, 1.0),
                                   [&](double size) { return product(cells_along(fit.region.size(), size)); });
    for (fit.cell_size = std::max(even, finest);; fit.cell_size = std::max(fit.cell_size * 0.85, finest)) {
      fit.crowding =
          std::max(neighbours_in_cell(sample, count, fit.region, fit.cell_size) / tuning.centers_per_cell, 1.0);
      if (fit.crowding < 1.6 || fit.cell_size == finest) break;
    }
    if (fit.crowding < tolerable_crowding || possible <= useful || max_component(fit.region.size()) == 0) break;

    const Box cluster = densest_cluster(sample, fit.region);
    if (finest_cell_size(cluster, count, tuning) > 0.8 * possible) break;
    fit.region = cluster;
    std::erase_if(sample, [&](const Extent& extent) { return !contains(cluster, extent.center); });
  }
  fit.most_cells = affordable_overlap(sample, fit.cell_size, tuning);
  return fit;
}

}  // namespace raykiln::grid
