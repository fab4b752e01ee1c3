#include "accel/structure_choice.h"

#include "core/error.h"

namespace raykiln {

bool wants_structure(const Scene& scene, Accel accel, PackTarget target) {
  if (accel != Accel::automatic) return accel != Accel::list;
  // Measured. A list is tested in all lanes at once and a tree in one at a time, so wider lanes favour the list.
  const size_t longest_list = target.is_cpu ? 12 + 8 * target.lanes : 80;
  // Particles come and go between frames, which should share a program.
  return !scene.instances.empty() || !scene.particles.empty() || scene.spheres.size() + scene.quads.size() > longest_list;
}

bool keeps_instances(const Scene& scene, bool use_structure, Accel accel) {
  constexpr uint64_t most_copied = 20'000'000;
  const uint64_t triangles = triangle_count(scene);
  if (!use_structure && triangles > most_copied)
    throw usage_error("--accel list cannot hold ", triangles, " triangles; use --accel bvh");
  return use_structure && (accel != Accel::grid || triangles > most_copied);
}

bool grid_finishes_first(const GridPlan& plan, const Settings& settings, PackTarget target) { return false; }

}  // namespace raykiln
