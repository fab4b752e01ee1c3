#include "pack/shapes/id_table.h"

namespace raykiln {
namespace {

void add_ids(IdNames& names, const Scene& scene, uint32_t name, std::optional<uint32_t> material, size_t count,
             std::optional<uint32_t> first = {}) {
  const uint32_t next = names.empty() ? 1 : names.back().last + 1;
  IdName entry{first.value_or(next), uint32_t(first.value_or(next) + count - 1), name_text(scene, name),
               material ? scene.materials[*material].name : ""};
  if (count == 0) return;
  if (!names.empty() && entry.first == next && names.back().name == entry.name &&
      names.back().material == entry.material)
    names.back().last = entry.last;
  else
    names.push_back(std::move(entry));
}

}  // namespace

IdNames names_of_shapes(const Scene& scene) {
  IdNames names;
  const auto add_one = [&](const auto& shape) { add_ids(names, scene, shape.name, shape.material, 1); };
  std::ranges::for_each(scene.spheres, add_one);
  for (const ParticleSet& set : scene.particles) add_ids(names, scene, set.name, set.material, set.particles.size());
  std::ranges::for_each(scene.quads, add_one);
  for_each_general_shape(scene, add_one);
  for (const ParticleSet& set : scene.particles) add_ids(names, scene, set.name, set.material, set.sticks.size());
  return names;
}

void add_names_of_models(const Scene& scene, const std::vector<MeshGroup>& groups, IdNames& names) {
  for (const MeshGroup& group : groups)
    for (const Instance& placement : group.placements) add_ids(names, scene, placement.name, placement.material, 1);
  uint32_t number = 0;
  for (const VoxelInstance& instance : scene.voxel_instances)
    if (!scene.voxel_models[instance.model].bricks.empty())
      add_ids(names, scene, instance.name, instance.material, 1, VOXEL_SHEET(number++, 0U, 0U));
}

}  // namespace raykiln
