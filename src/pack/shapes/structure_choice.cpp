#include "pack/shapes/structure_choice.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace raykiln {
namespace {

// Fitted to tools/gridbench on 2 cores and on an H200. Only their ratios matter, unless there is a time limit.
struct Costs {
  double path;                   // seconds, in a BVH
  double building_saved;         // seconds for each ball, by building a grid instead
  double per_level, per_detour;  // of a path in a grid, over its time in a BVH
};
constexpr Costs cpu_costs{600e-9, 300e-9, 0.1, 1}, gpu_costs{2e-9, 250e-9, 0.03, 0.25};
constexpr double even_grid_time = 0.8, time_per_crowding = 0.2;

double expected_tracing_seconds(const Settings& settings, const Costs& costs) {
  // A sample's relative error is about a half.
  const double samples = std::min<double>(settings.spp, settings.noise ? square(0.5 / *settings.noise) : infinity);
  return std::min(samples * settings.width * settings.height * costs.path, settings.time_limit.value_or(infinity));
}

// The cells that a ray crosses in the other levels, over those in the largest.
double detours(const GridPlan& plan) {
  double sum = 0, largest = 1;
  for (const GridLevel& level : plan.levels) {
    const double side = std::cbrt(double(level.cells[0]) * level.cells[1] * level.cells[2]);
    sum += side, largest = std::max(largest, side);
  }
  return sum / largest - 1;
}

}  // namespace

bool wants_structure(const Scene& scene, Accel accel, PackTarget target) {
  if (accel != Accel::automatic) return accel != Accel::list;
  // Measured. A list is tested in all lanes at once and a tree in one at a time, so wider lanes favour the list.
  const size_t longest_list = target.is_cpu ? 12 + 8 * target.lanes : 80;
  constexpr size_t spheres_per_shape = 4;  // in the time of a test
  // Particles come and go between frames, which should share a program.
  return !scene.instances.empty() || !scene.particles.empty() ||
         scene.spheres.size() + scene.quads.size() + spheres_per_shape * general_shape_count(scene) > longest_list;
}

bool keeps_instances(const Scene& scene, bool use_structure, Accel accel) {
  constexpr uint64_t most_copied = 20'000'000;
  const uint64_t triangles = triangle_count(scene);
  if (!use_structure && triangles > most_copied)
    throw usage_error("--accel list cannot hold ", triangles, " triangles; use --accel bvh");
  return use_structure && (accel != Accel::grid || triangles > most_copied);
}

bool grid_finishes_first(const GridPlan& plan, size_t spared, const Settings& settings, PackTarget target) {
  const Costs& costs = target.is_cpu ? cpu_costs : gpu_costs;
  const double slowdown = even_grid_time + costs.per_level * (double(plan.levels.size()) - 1) +
                          costs.per_detour * detours(plan) + time_per_crowding * (plan.crowding - 1);
  const double tracing = expected_tracing_seconds(settings, costs);
  return tracing * (slowdown - 1) < double(spared) * costs.building_saved;
}

}  // namespace raykiln
