#include "pack/shapes/mesh_groups.h"

#include <span>

#include "pack/shapes/primitives.h"

namespace raykiln {
namespace {

// A ray is slower through overlapping instances than through one tree, so a little memory goes on copies. Emitters get
// more, since a light tree chooses better among triangles than among instances that overlap.
class CopyBudget {
 public:
  bool allows(uint64_t triangles, bool emits) {
    uint64_t& left = emits ? for_emitters_ : for_speed_;
    if (triangles > left || (!emits && triangles > small_mesh)) return false;
    left -= triangles;
    return true;
  }

 private:
  static constexpr uint64_t small_mesh = 1 << 14;
  uint64_t for_speed_ = 1 << 18, for_emitters_ = 1 << 20;
};

Mesh transformed(Mesh mesh, const Transform& transform) {
  for (size_t i = 0; i < mesh.positions.size(); i++) transform_vertex(mesh, i, transform);
  if (transform.determinant() < 0)
    for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  return mesh;
}

void number_groups(std::vector<MeshGroup>& groups, const std::vector<Material>& materials, FrameRecord& frame) {
  for (MeshGroup& group : groups) {
    for (const Instance& placement : group.placements) {
      group.has_cutouts |= materials[*placement.material].alpha_mode != AlphaMode::opaque;
      group.is_one_sided |= !materials[*placement.material].double_sided;
    }
  }
  std::stable_partition(groups.begin(), groups.end(), [](const MeshGroup& group) { return !group.has_cutouts; });

  uint64_t primitive = 0, part = 0;
  frame.first_cutout = NO_INDEX;
  for (MeshGroup& group : groups) {
    group.first_primitive = uint32_t(primitive), group.first_part = uint32_t(part);
    if (group.has_cutouts) frame.first_cutout = std::min(frame.first_cutout, group.first_primitive);
    primitive += group.mesh.triangles.size(), part += group.placements.size();
  }
  check_primitive_count(primitive, MOST_OF_KIND(TRIANGLE), "triangles");
}

}  // namespace

std::vector<MeshGroup> group_meshes(Scene& scene, bool can_instance, PackedWorld& packed) {
  std::vector<std::vector<Instance>> placements(scene.meshes.size());
  for (const Instance& instance : scene.instances) placements[instance.mesh].push_back(instance);

  std::vector<MeshGroup> groups;
  CopyBudget budget;
  for (size_t i = 0; i < scene.meshes.size(); i++) {
    Mesh& mesh = scene.meshes[i];
    if (mesh.triangles.empty() || placements[i].empty()) continue;
    bool emits = false;
    for (Instance& placement : placements[i]) {
      placement.material = material_of(scene, placement);
      emits |= scene.materials[*placement.material].emits();
    }
    if (can_instance && !budget.allows((placements[i].size() - 1) * mesh.triangles.size(), emits)) {
      groups.push_back({std::move(mesh), std::move(placements[i])});
      continue;
    }
    for (const Instance& placement : std::span(placements[i]).subspan(1))
      groups.push_back({transformed(mesh, placement.transform), {placement}, true});
    groups.push_back({transformed(std::move(mesh), placements[i][0].transform), {placements[i][0]}, true});
  }
  scene.meshes = {};
  scene.instances = {};
  number_groups(groups, scene.materials, packed.frame);
  packed.features.meshes = !groups.empty();
  return groups;
}

}  // namespace raykiln
