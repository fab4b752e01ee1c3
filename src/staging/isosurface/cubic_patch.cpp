#include "staging/isosurface/cubic_patch.h"

namespace raykiln {
namespace {

std::array<double, 4> catmull_rom(double t) {
  const double s = 1 - t;
  return {-t * s * s / 2, s * (1 + t - 1.5 * t * t), t * (1 + s - 1.5 * s * s), -s * t * t / 2};
}

std::array<double, 4> b_spline(double t) {
  const double s = 1 - t;
  return {s * s * s / 6, 2.0 / 3 - t * t * (1 - t / 2), 2.0 / 3 - s * s * (1 - s / 2), t * t * t / 6};
}

std::array<double, 4> b_spline_slope(double t) {
  const double s = 1 - t;
  return {-s * s / 2, t * (1.5 * t - 2), s * (2 - 1.5 * s), t * t / 2};
}

// The others go on with zeros.
bool ends_at_its_samples(const VolumeGrid& grid) {
  return grid.edge == GridEdge::sharp || grid.edge == GridEdge::clamped;
}

double clamped_coordinate(const VolumeGrid& grid, int axis, double coordinate) {
  return ends_at_its_samples(grid) ? std::clamp(coordinate, 0.0, grid.size[axis] - 1.0) : coordinate;
}

// The sample at or before a coordinate.
int32_t cell_at(const VolumeGrid& grid, int axis, double coordinate) {
  const auto cell = int32_t(std::floor(coordinate));
  return ends_at_its_samples(grid) ? std::max(0, std::min(cell, grid.size[axis] - 2)) : cell;
}

}  // namespace

// Four samples in a row.
struct CubicPatch::Taps {
  size_t first;
  std::array<float, 4> weights;

  float sum(const float* row, size_t stride) const {
    const float* at = row + first * stride;
    return weights[0] * at[0] + weights[1] * at[stride] + weights[2] * at[2 * stride] + weights[3] * at[3 * stride];
  }
};

CubicPatch::CubicPatch(const VolumeGrid& grid, const Box& box) : grid_(grid) {
  for (int axis = 0; axis < 3; axis++) {
    range_.first[axis] = cell_at(grid, axis, box.lower[axis]) - 1;
    range_.size[axis] = cell_at(grid, axis, box.upper[axis]) + 3 - range_.first[axis];
  }
  samples_.resize(range_.count());
  grid.read(range_, 0, samples_);
}

CubicPatch::Taps CubicPatch::taps(int axis, double coordinate, Basis basis) const {
  const int32_t cell = cell_at(grid_, axis, coordinate), size = grid_.size[axis];
  auto [before, from, to, after] = basis(clamped_coordinate(grid_, axis, coordinate) - cell);
  // The samples that are missing beyond an end continue the last two in a straight line.
  if (ends_at_its_samples(grid_)) {
    if (cell == 0) from += 2 * before, to -= before, before = 0;
    if (cell + 2 >= size) to += 2 * after, from -= after, after = 0;
    if (size == 1) from += to, to = 0;
  }
  return {size_t(cell - 1 - range_.first[axis]), {float(before), float(from), float(to), float(after)}};
}

std::vector<float> CubicPatch::values(const std::array<std::span<const double>, 3>& coordinates) const {
  std::vector<float> values = samples_;
  size_t stride = 1;
  for (int axis = 0; axis < 3; axis++) {
    const size_t slab = stride * size_t(range_.size[axis]), slabs = values.size() / slab,
                 count = coordinates[axis].size();
    std::vector<float> finer(slabs * count * stride);
    for (size_t i = 0; i < count; i++) {
      const Taps along = taps(axis, coordinates[axis][i], catmull_rom);
      for (size_t j = 0; j < slabs; j++)
        for (size_t k = 0; k < stride; k++)
          finer[(j * count + i) * stride + k] = along.sum(&values[j * slab + k], stride);
    }
    values = std::move(finer), stride *= count;
  }
  return values;
}

Vec3 CubicPatch::gradient(Vec3 point) const {
  const Taps x = taps(0, point.x, b_spline), dx = taps(0, point.x, b_spline_slope);
  const Taps y = taps(1, point.y, b_spline), dy = taps(1, point.y, b_spline_slope);
  const Taps z = taps(2, point.z, b_spline), dz = taps(2, point.z, b_spline_slope);
  Vec3 gradient;
  for (size_t k = 0; k < 4; k++) {
    for (size_t j = 0; j < 4; j++) {
      const float* row = &samples_[((z.first + k) * size_t(range_.size.y) + y.first + j) * size_t(range_.size.x)];
      const double value = x.sum(row, 1), slope = dx.sum(row, 1);
      gradient += Vec3{slope * y.weights[j] * z.weights[k], value * dy.weights[j] * z.weights[k],
                       value * y.weights[j] * dz.weights[k]};
    }
  }
  return gradient;
}

}  // namespace raykiln
