#include "accel/grid/grid_plan.h"

#include <algorithm>
#include <cmath>

#include "accel/bvh/bounds.h"
#include "accel/grid/level_fit.h"
#include "accel/record_values.h"
#include "core/integers.h"
#include "core/sample_indices.h"
#include "core/threads.h"

namespace raykiln {
namespace grid {
namespace {

using bvh::Bounds, bvh::Float4;

// Measured. A CPU tests 8 primitives at once and pays dearly for each step.
constexpr Tuning cpu_tuning{5, 9}, gpu_tuning{0.8, 14};

constexpr uint32_t most_levels = 12;  // of each kind, so that the cells of all can be numbered in 32 bits
constexpr size_t few_primitives = 8;
constexpr size_t chunk_size = 1 << 17;

Vec3 to_vec3(Float4 v) { return {v[0], v[1], v[2]}; }
Box to_box(const Bounds& bounds) { return {to_vec3(bounds.lower), to_vec3(bounds.upper)}; }
Extent extent_of(const Bounds& bounds) { return {to_vec3(bounds.center()), to_vec3(bounds.upper - bounds.lower)}; }

bool is_usable(const Bounds& bounds) {
  const bvh::Int4 within = (bounds.lower >= -1e18F) & (bounds.upper <= 1e18F);
  return (within[0] & within[1] & within[2]) != 0;
}

struct Survey {
  Bounds bounds, centers;
  Float4 largest{};
  size_t count = 0;

  void add(const Bounds& box) { add({box, {box.center(), box.center()}, box.upper - box.lower, 1}); }
  void add(const Survey& other) {
    bounds.extend(other.bounds), centers.extend(other.centers);
    largest = bvh::lane_max(largest, other.largest), count += other.count;
  }
};

GridLevel make_level(Box box, double cell_size, uint32_t first_cell) {
  const double margin = 0x1p-8 * std::min(cell_size, max_component(box.size())) +
                        0x1p-20 * max_component(max(-box.lower, box.upper)) + 0x1p-70;
  const Vec3 cells = cells_along(box.size(), cell_size);
  box = {box.lower - Vec3::all(2 * margin), box.upper + Vec3::all(2 * margin)};
  GridLevel level{.corner = to_triple(box.lower), .margin = float(margin), .first_cell = first_cell};
  Vec3 size, scale;
  for (uint32_t axis = 0, stride = GRID_BLOCK_CELLS; axis < 3; axis++) {
    size[int(axis)] = box.size()[int(axis)] / cells[int(axis)], scale[int(axis)] = 1 / size[int(axis)];
    level.cells[axis] = uint32_t(cells[int(axis)]), level.strides[axis] = stride;
    stride *= uint32_t(divide_up(level.cells[axis], GRID_BLOCK_SIDE));
  }
  level.cell_size = to_triple(size), level.cells_per_unit = to_triple(scale);
  return level;
}

// Deals the primitives of one kind out to levels: the bulk to the first, and what is too large for it or too far from
// it to the next.
template <class BoundsOf>
class Planner {
 public:
  Planner(GridKind kind, const BoundsOf& bounds_of, Tuning tuning, GridPlan& plan)
      : kind_(kind), bounds_of_(bounds_of), tuning_(tuning), plan_(plan), own_(plan.kinds[kind]) {}

  void plan() {
    own_.first_level = uint32_t(plan_.levels.size());
    Survey left = survey_all();
    if (left.count < own_.count) left = take([](const Bounds& box) { return !is_usable(box); }, GRID_LEFT_OUT).left;
    while (left.count > 0) {
      const Box box = to_box(left.bounds);
      const bool is_few = left.count <= few_primitives;
      LevelFit fit{.cell_size = max_component(box.size()) / (is_few ? 1 : 8), .crowding = 1 + double(left.count) / 512};
      if (!is_few && own_.level_count + 1 < most_levels) {
        const Box centers = to_box(left.centers);
        fit = fit_level(sample(), double(left.count), centers, tuning_);
        const bool takes_all = fit.region.size() == centers.size() && fit.takes_size(to_vec3(left.largest));
        if (!takes_all) {
          const Parting parting =
              take([&](const Bounds& each) { return fit.takes(extent_of(each)); }, own_.level_count);
          add_level(parting.taken, fit);
          left = parting.left;
          continue;
        }
      }
      for (const uint32_t index : waiting_) own_.choices[index] = uint8_t(own_.level_count);
      add_level(left, fit);
      return;
    }
  }

 private:
  struct Parting {
    Survey taken, left;
    std::vector<uint32_t> waiting;
  };

  // Until the first parting every primitive is waiting, and none is listed.
  size_t waiting_count() const { return own_.choices.empty() ? own_.count : waiting_.size(); }
  uint32_t waiting(size_t place) const { return waiting_.empty() ? uint32_t(place) : waiting_[place]; }

  Survey survey_all() const {
    std::vector<Survey> parts(divide_up(own_.count, chunk_size));
    parallel_for(own_.count, chunk_size, [&](size_t begin, size_t end) {
      Survey part;
      for (size_t index = begin; index < end; index++)
        if (const Bounds box = bounds_of_(index); is_usable(box)) part.add(box);
      parts[begin / chunk_size] = part;
    });
    Survey all;
    for (const Survey& part : parts) all.add(part);
    return all;
  }

  // Large enough for dozens of its members to meet in a cell, where cells hold one primitive each.
  std::vector<Extent> sample() const {
    std::vector<Extent> extents;
    for (const size_t place : sample_indices(waiting_count(), 2048 + size_t(6 * std::sqrt(waiting_count()))))
      extents.push_back(extent_of(bounds_of_(waiting(place))));
    return extents;
  }

  template <class Takes>
  Parting take(const Takes& takes, uint32_t choice) {
    const size_t count = waiting_count();
    own_.choices.resize(own_.count);
    std::vector<Parting> parts(divide_up(count, chunk_size));
    parallel_for(count, chunk_size, [&](size_t begin, size_t end) {
      Parting part;
      for (size_t place = begin; place < end; place++) {
        const uint32_t index = waiting(place);
        if (const Bounds box = bounds_of_(index); takes(box))
          part.taken.add(box), own_.choices[index] = uint8_t(choice);
        else
          part.left.add(box), part.waiting.push_back(index);
      }
      parts[begin / chunk_size] = std::move(part);
    });
    Parting all;
    waiting_.clear();
    for (const Parting& part : parts) {
      all.taken.add(part.taken), all.left.add(part.left);
      waiting_.insert(waiting_.end(), part.waiting.begin(), part.waiting.end());
    }
    return all;
  }

  void add_level(const Survey& members, const LevelFit& fit) {
    const Box box = to_box(members.bounds);
    const double cell_size = std::max(fit.cell_size, finest_cell_size(box, double(members.count), tuning_));
    GridLevel& level = plan_.levels.emplace_back(make_level(box, cell_size, plan_.cell_count));
    level.kind = kind_, level.first_index = kind_ == GRID_BALLS ? 0 : plan_.kinds[GRID_BALLS].count;
    plan_.cell_count += level.strides[2] * uint32_t(divide_up(level.cells[2], GRID_BLOCK_SIDE));
    plan_.crowding += fit.crowding * double(members.count) / (plan_.kinds[0].count + plan_.kinds[1].count);
    own_.level_count++;
  }

  GridKind kind_;
  const BoundsOf& bounds_of_;
  Tuning tuning_;
  GridPlan& plan_;
  GridPlan::Kind& own_;
  std::vector<uint32_t> waiting_;
};

Bounds ball_bounds(const Particle& ball) {
  const Float4 center{ball.center.x, ball.center.y, ball.center.z, ball.radius};
  return {center - std::abs(ball.radius), center + std::abs(ball.radius)};
}

Bounds triangle_bounds(const float4* rows) {
  const Float4 a{rows[0].x, rows[1].x, rows[2].x}, b{rows[0].y, rows[1].y, rows[2].y},
      c{rows[0].z, rows[1].z, rows[2].z};
  const Float4 nan_unless_finite = (a + b + c) * 0;
  return {bvh::lane_min(a, bvh::lane_min(b, c)) + nan_unless_finite, bvh::lane_max(a, bvh::lane_max(b, c))};
}

}  // namespace
}  // namespace grid

GridPlan plan_grid(std::span<const Particle> balls, std::span<const float4> triangles, bool for_cpu) {
  const grid::Tuning tuning = for_cpu ? grid::cpu_tuning : grid::gpu_tuning;
  GridPlan plan;
  plan.kinds[GRID_BALLS].count = uint32_t(balls.size());
  plan.kinds[GRID_TRIANGLES].count = uint32_t(triangles.size() / 3);
  const auto ball = [&](size_t index) { return grid::ball_bounds(balls[index]); };
  const auto triangle = [&](size_t index) { return grid::triangle_bounds(&triangles[3 * index]); };
  grid::Planner(GRID_BALLS, ball, tuning, plan).plan();
  grid::Planner(GRID_TRIANGLES, triangle, tuning, plan).plan();
  return plan;
}

}  // namespace raykiln
