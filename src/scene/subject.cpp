#include "scene/subject.h"

#include <algorithm>
#include <utility>

#include "core/reduce.h"
#include "core/sample_indices.h"
#include "scene/up_axis.h"

namespace raykiln {
namespace {

// Soft boxes and shadow catchers are not what a picture is of.
bool is_subject(const Scene& scene, uint32_t material) {
  return material >= scene.materials.size() || scene.materials[material].visibility == Visibility::seen;
}

double diameter(const Sphere& sphere) { return 2 * sphere.radius; }
double diameter(const Quad& quad) { return length(bounds(quad).size()); }

// The corners of the parts of space that have voxels, at the first level with at most 256 parts to a side.
void for_each_voxel_point(const VoxelModel& model, const Transform& transform,
                          const std::function<void(Vec3, double)>& visit) {
  int level = 1;
  while (max_component(model.size) >> 2 * level > 256) level++;
  const Transform to_world = transform * model.from_cells;
  std::optional<uint64_t> previous;
  for (const VoxelBrick& brick : model.bricks) {
    const uint64_t part = brick.key >> 6 * level << 6 * level;
    if (std::exchange(previous, part) == part) continue;
    const Cell first = cell_from_key(part);
    const Box box{first.as<double>(), min(first + Cell::all(1 << 2 * level), model.size).as<double>()};
    for (int i = 0; i < 8; i++) visit(to_world.point(box.corner(i)), 0);
  }
}

// The corners of a sample of the filled blocks. Haze that is too thin to see does not count.
void for_each_volume_point(const PlacedGrid& density, const std::function<void(Vec3, double)>& visit) {
  constexpr size_t most_blocks = 1 << 16;
  const VolumeGrid& grid = *density.grid;
  const Transform to_world = density.from_cells();
  const Box extent = grid.extent();
  std::vector<GridBlock> blocks;
  for (const size_t index : sample_indices(grid.blocks.size(), most_blocks)) blocks.push_back(grid.blocks[index]);
  if (blocks.empty()) return;
  // Not the densest of all, which may be a fault of the simulation.
  const auto dense = blocks.begin() + std::ssize(blocks) / 50;
  std::ranges::nth_element(blocks, dense, std::greater(), &GridBlock::high);
  for (const GridBlock& block : blocks) {
    if (block.high <= 1e-3 * dense->high) continue;
    const Vec3 first = block.first.as<double>();
    const Box box{first, min(first + Vec3::all(grid_block_side - 1), extent.upper)};
    for (int corner = 0; corner < 8; corner++) visit(to_world.point(box.corner(corner)), 0);
  }
}

void for_each_model_point(const Scene& scene, const StrayFence& fence, const std::function<void(Vec3, double)>& visit) {
  for (const VoxelInstance& instance : scene.voxel_instances)
    for_each_voxel_point(scene.voxel_models[instance.model], instance.transform, visit);
  for (const uint32_t volume : scene.volumes) for_each_volume_point(scene.media[volume].density, visit);
  // Every vertex gives a tight frame, but under heavy instancing the corners of each mesh's box have to do.
  constexpr uint64_t affordable_triangles = 30'000'000;
  if (triangle_count(scene) <= affordable_triangles) {
    for (const Instance& instance : scene.instances) {
      if (!is_subject(scene, material_of(scene, instance))) continue;
      for (const Vec3f position : scene.meshes[instance.mesh].positions)
        if (const Vec3 point = instance.transform.point(position.as<double>()); fence.admits(point, 0)) visit(point, 0);
    }
    return;
  }
  const std::vector<Box> boxes = instance_bounds(scene);
  for (size_t i = 0; i < boxes.size(); i++) {
    if (boxes[i].empty() || !is_subject(scene, material_of(scene, scene.instances[i]))) continue;
    for (int corner = 0; corner < 8; corner++)
      if (fence.admits(boxes[i].corner(corner), 0)) visit(boxes[i].corner(corner), 0);
  }
}

Box particle_bounds(const ParticleSet& set, const StrayFence& fence) {
  const Boxf box = parallel_reduce(set.particles.size(), Boxf{}, [&](Boxf& part, size_t i) {
    const auto& [center, radius] = set.particles[i];
    if (fence.admits(set.origin + center.as<double>(), radius))
      part.extend(Boxf{center - Vec3f::all(radius), center + Vec3f::all(radius)});
  });
  return {set.origin + box.lower.as<double>(), set.origin + box.upper.as<double>()};
}

// The diameter from which shapes are scenery: that of the largest that dwarfs all smaller things together.
double scenery_diameter(const Scene& scene, const StrayFence& fence) {
  std::vector<std::pair<double, Box>> objects;
  for (const Sphere& sphere : scene.spheres) objects.emplace_back(diameter(sphere), bounds(sphere));
  for (const Quad& quad : scene.quads) objects.emplace_back(diameter(quad), bounds(quad));
  for (const Box& box : general_shape_bounds(scene)) objects.emplace_back(length(box.size()), box);
  if (objects.empty()) return infinity;
  std::sort(objects.begin(), objects.end(), [](const auto& a, const auto& b) { return a.first < b.first; });

  constexpr double dwarfs = 20;
  Box smaller;
  for_each_model_point(scene, fence, [&](Vec3 point, double) { smaller.extend(point); });
  for (const ParticleSet& set : scene.particles) smaller.extend(particle_bounds(set, fence));
  size_t smaller_count = scene.instances.size() + scene.voxel_instances.size() + scene.volumes.size();
  const size_t total = smaller_count + objects.size();
  double limit = infinity;
  for (const auto& [size, box] : objects) {
    // A speck beside many ordinary objects does not make scenery of them.
    constexpr size_t most_scenery = 8;
    if (total - smaller_count <= most_scenery && !smaller.empty() && size > dwarfs * length(smaller.size()))
      limit = size;
    smaller.extend(box);
    smaller_count++;
  }
  return limit;
}

}  // namespace

void for_each_subject_ball(const Scene& scene, const StrayFence& fence,
                           const std::function<void(Vec3, double)>& visit) {
  const double limit = scenery_diameter(scene, fence);
  for (const Sphere& sphere : scene.spheres)
    if (diameter(sphere) < limit && is_subject(scene, sphere.material)) visit(sphere.center, sphere.radius);
  for (const Quad& quad : scene.quads)
    if (diameter(quad) < limit && is_subject(scene, quad.material))
      for (const Vec3 corner : corners(quad)) visit(corner, 0);
  for_each_general_shape(scene, [&](const auto& shape) {
    const Box box = bounds(shape);
    for (int i = 0; i < 8 && length(box.size()) < limit && is_subject(scene, shape.material); i++)
      visit(box.corner(i), 0);
  });
  for_each_model_point(scene, fence, visit);
}

Box subject_bounds(const Scene& scene) {
  const StrayFence fence(scene);
  Box box;
  for_each_subject_ball(scene, fence, [&](Vec3 center, double radius) { box.extend(bounds(Sphere{center, radius})); });
  for (const ParticleSet& set : scene.particles) box.extend(particle_bounds(set, fence));
  return box;
}

void add_ground(Scene& scene, const Box& box, bool is_catcher) {
  if (box.empty()) return;
  const Transform axes = from_y_up(scene.up);
  const double size = length(box.size());
  // The slight gap keeps a flat underside from coinciding with the floor.
  const Vec3 foot = box.center() - axes.y * (dot(box.size(), axes.y) / 2 + size * 1e-5);
  const Vec3 across = axes.x * (size * 2000), along = axes.z * (size * 2000);
  scene.quads.push_back({foot - (across + along) / 2, along, across, uint32_t(scene.materials.size())});
  scene.materials.push_back({.name = "ground", .color = Color::all(0.45)});
  if (is_catcher) scene.materials.back().visibility = Visibility::catcher;
}

}  // namespace raykiln
