#include "pack/shapes/structure.h"

#include <algorithm>
#include <bit>

#include "pack/shapes/primitives.h"
#include "pack/shapes/structure_choice.h"

namespace raykiln {
namespace {

BvhMesh as_bvh_mesh(const MeshGroup& group) {
  return {group.mesh.positions, group.mesh.triangles, group.first_primitive, group.has_cutouts || group.is_one_sided};
}

bool is_in_grid(const MeshGroup& group, const Features& features) { return features.grid_triangles && group.in_world; }

Boxf box_round(const StickRecord& stick) {
  const Vec3 center = to_vector(stick.center);
  const Vec3 reach = abs(to_vector(stick.axis)) * double(stick.extent) +
                     Vec3::all(stick.radius + std::abs(stick.taper) * stick.extent);
  return {(center - reach).as<float>(), (center + reach).as<float>()};
}

std::vector<float4> build_tree(const std::vector<MeshGroup>& groups, std::span<const Box> shapes,
                               const PackedWorld& packed, const Settings& settings, PackTarget target, KeptTree* kept) {
  const auto ball_count = uint32_t(packed.features.grid ? 0 : packed.balls.size());
  std::vector<float4> spheres;
  spheres.reserve(ball_count + shapes.size());
  for (const auto& [center, radius] : std::span(packed.balls).first(ball_count))
    spheres.push_back({center.x, center.y, center.z, radius});
  std::vector<Boxf> boxes;
  if (ball_count > 0) std::ranges::transform(packed.sticks, std::back_inserter(boxes), box_round);
  for (const Box& box : shapes) {
    // Wide enough for the rounding of the centre, and of the test.
    const Vec3f center = box.center().as<float>();
    spheres.push_back(
        {center.x, center.y, center.z, float(0.501 * length(box.size()) + 0x1p-21 * length(box.center()))});
    boxes.push_back({box.lower.as<float>(), box.upper.as<float>()});
  }
  BvhInput input{.spheres = spheres, .bounded = boxes, .sphere_id = [&](uint32_t i) {
                   return i < ball_count ? primitive_of_ball(packed.frame, i) : PRIMITIVE(GENERAL, i - ball_count);
                 }};
  for (const MeshGroup& group : groups) {
    if (is_in_grid(group, packed.features)) continue;
    (group.in_world ? input.meshes : input.shapes).push_back(as_bvh_mesh(group));
    for (uint32_t i = 0; !group.in_world && i < group.placements.size(); i++)
      input.instances.push_back(
          {uint32_t(input.shapes.size() - 1), group.placements[i].transform, group.first_part + i});
  }
  const BvhLayout layout = target.is_cpu ? BvhLayout::wide : BvhLayout::compact;
  // A GPU renders a thumbnail in less time than refining its tree takes. Samples have no say, as a resume may add some.
  if (!target.is_cpu) input.most_to_refine = std::min(input.most_to_refine, settings.width * settings.height / 4);
  // Where particles are in the tree, it will not serve again.
  const bool may_serve_again = kept != nullptr && (ball_count == 0 || !packed.features.particles);
  return (may_serve_again ? kept->build(input, layout) : build_bvh(input, layout)).rows;
}

// Measured. All lanes walk such a tree together, which pays for longer the more they are.
bool is_small_tree(const std::vector<MeshGroup>& groups, const PackedWorld& packed, PackTarget target) {
  constexpr size_t most_triangles_per_lane = 32;
  size_t triangles = 0;
  for (const MeshGroup& group : groups) triangles += group.mesh.triangles.size();
  return packed.balls.empty() && !packed.features.general_shapes && std::ranges::all_of(groups, &MeshGroup::in_world) &&
         triangles <= most_triangles_per_lane * target.lanes;
}

// The triangles of the meshes in the world, as BvhCompactTriangle records.
std::vector<float4> list_triangles(const std::vector<MeshGroup>& groups) {
  std::vector<float4> rows;
  for (const MeshGroup& group : groups) {
    if (!group.in_world) continue;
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

// Unasked, only balls go into a grid: a BVH adapts to surfaces, and a grid does not.
void consider_grid(const std::vector<MeshGroup>& groups, const Settings& settings, PackTarget target,
                   PackedWorld& packed) {
  const bool is_asked_for = settings.accel == Accel::grid;
  // With moving particles out of it, the tree of the meshes serves every frame.
  size_t spared = packed.balls.size();
  if (settings.sequence.frames && packed.features.particles)
    for (const MeshGroup& group : groups) spared += group.mesh.triangles.size();
  if (settings.accel == Accel::bvh || (!is_asked_for && spared < fewest_for_grid(target))) return;
  if (is_asked_for) packed.grid_triangles = list_triangles(groups);
  GridPlan plan = plan_grid(packed.balls, packed.grid_triangles, target.is_cpu);
  if (!is_asked_for && !grid_finishes_first(plan, spared, settings, target)) return;
  packed.features.grid = true;
  packed.features.grid_triangles = !packed.grid_triangles.empty();
  packed.frame.grid_level_count = uint32_t(plan.levels.size());
  packed.grid = std::move(plan);
}

}  // namespace

void pack_structure(const Scene& scene, const std::vector<MeshGroup>& groups, bool use_structure,
                    const Settings& settings, PackTarget target, KeptTree* kept, PackedWorld& packed) {
  Features& features = packed.features;
  if (use_structure) {
    consider_grid(groups, settings, target, packed);
    features.bvh = !features.grid || features.general_shapes ||
                   std::ranges::any_of(groups, [&](const MeshGroup& group) { return !is_in_grid(group, features); });
    features.wide_bvh = target.is_cpu;
    packed.frame.has_small_tree = is_small_tree(groups, packed, target);
    if (features.bvh) packed.bvh = build_tree(groups, general_shape_bounds(scene), packed, settings, target, kept);
  } else {
    packed.bvh = list_triangles(groups);
  }
  if (!features.particles && !features.grid) packed.balls = std::vector<Ball>();
}

}  // namespace raykiln
