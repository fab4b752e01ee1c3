#include "accel/pack_structure.h"

#include <bit>

#include "accel/bvh/bvh.h"

namespace raykiln {
namespace {

BvhMesh as_bvh_mesh(const MeshGroup& group) {
  return {group.mesh.positions, group.mesh.triangles, group.first_primitive, group.has_cutouts || group.is_one_sided};
}

std::vector<float4> build_tree(const std::vector<MeshGroup>& groups, const PackedScene& packed, BvhLayout layout) {
  BvhInput input{.spheres = packed.balls, .first_sphere_id = uint32_t(packed.huge_spheres.size())};
  for (const MeshGroup& group : groups) {
    (group.in_world ? input.meshes : input.shapes).push_back(as_bvh_mesh(group));
    for (uint32_t i = 0; !group.in_world && i < group.placements.size(); i++)
      input.instances.push_back(
          {uint32_t(input.shapes.size() - 1), group.placements[i].transform, group.first_part + i});
  }
  return build_bvh(input, layout).rows;
}

// As BvhCompactTriangle records.
std::vector<float4> list_triangles(const std::vector<MeshGroup>& groups) {
  std::vector<float4> rows;
  for (const MeshGroup& group : groups) {
    const BvhMesh mesh = as_bvh_mesh(group);
    for (uint32_t i = 0; i < mesh.triangles.size(); i++) {
      const bool is_last = &group == &groups.back() && i + 1 == mesh.triangles.size();
      const uint32_t tag = (mesh.first_id + i) | (mesh.filtered ? BVH_TAG_FILTERED : 0) | (is_last ? BVH_TAG_LAST : 0);
      const auto [a, b, c] = mesh.triangles[i];
      for (int axis = 0; axis < 3; axis++)
        rows.push_back(
            {mesh.positions[a][axis], mesh.positions[b][axis], mesh.positions[c][axis], std::bit_cast<float>(tag)});
    }
  }
  return rows;
}

}  // namespace

bool wants_bvh(const Scene& scene, Accel accel, PackTarget target) {
  if (accel != Accel::automatic) return accel == Accel::bvh;
  // Measured. A list is tested in all lanes at once and a tree in one at a time, so wider lanes favour the list.
  const size_t longest_list = target.is_cpu ? 12 + 8 * target.lanes : 80;
  // Particles come and go between frames, which should share a program.
  return !scene.instances.empty() || !scene.particles.empty() ||
         scene.spheres.size() + scene.quads.size() > longest_list;
}

void pack_structure(const std::vector<MeshGroup>& groups, bool use_bvh, PackTarget target, PackedScene& packed) {
  packed.features.bvh = use_bvh;
  packed.features.wide_bvh = use_bvh && target.is_cpu;
  packed.bvh = use_bvh ? build_tree(groups, packed, target.is_cpu ? BvhLayout::wide : BvhLayout::compact)
                       : list_triangles(groups);
  if (!packed.features.particles) packed.balls = std::vector<float4>();
}

}  // namespace raykiln
