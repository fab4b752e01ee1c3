#include "scene/scene.h"

#include "core/reduce.h"

namespace raykiln {

Box bounds(const ParticleSet& set) {
  Boxf box = parallel_reduce(set.particles.size(), Boxf{}, [&](Boxf& part, size_t i) {
    const auto& [center, radius] = set.particles[i];
    part.extend(Boxf{center - Vec3f::all(radius), center + Vec3f::all(radius)});
  });
  box.extend(
      parallel_reduce(set.sticks.size(), Boxf{}, [&](Boxf& part, size_t i) { part.extend(set.sticks[i].bounds()); }));
  return {set.origin + box.lower.as<double>(), set.origin + box.upper.as<double>()};
}

std::vector<Box> instance_bounds(const Scene& scene) {
  std::vector<Box> mesh_boxes(scene.meshes.size()), boxes(scene.instances.size());
  for (size_t i = 0; i < mesh_boxes.size(); i++)
    for (const Vec3f position : scene.meshes[i].positions) mesh_boxes[i].extend(position.as<double>());
  for (size_t i = 0; i < boxes.size(); i++) {
    const Box& box = mesh_boxes[scene.instances[i].mesh];
    for (int corner = 0; corner < 8 && !box.empty(); corner++)
      boxes[i].extend(scene.instances[i].transform.point(box.corner(corner)));
  }
  return boxes;
}

std::vector<Box> lattice_bounds(const Scene& scene) {
  std::vector<Box> boxes;
  for (const VoxelInstance& instance : scene.voxel_instances)
    if (const Box box = bounds(scene.voxel_models[instance.model], instance.transform); !box.empty())
      boxes.push_back(box);
  for (const uint32_t volume : scene.volumes)
    if (const Box box = bounds(scene.media[volume]); !box.empty()) boxes.push_back(box);
  return boxes;
}

static Box bounds_without_meshes(const Scene& scene) {
  Box box;
  for (const Sphere& sphere : scene.spheres) box.extend(bounds(sphere));
  for (const Quad& quad : scene.quads) box.extend(bounds(quad));
  for_each_general_shape(scene, [&](const auto& shape) { box.extend(bounds(shape)); });
  for (const ParticleSet& set : scene.particles) box.extend(bounds(set));
  for (const Box& voxels : lattice_bounds(scene)) box.extend(voxels);
  return box;
}

Box bounds(const Scene& scene) {
  Box box = bounds_without_meshes(scene);
  const std::vector<Box> loose = instance_bounds(scene);
  // An instance whose loose box adds nothing need not be looked at closely.
  for (size_t i = 0; i < loose.size(); i++) {
    if (min(box.lower, loose[i].lower) == box.lower && max(box.upper, loose[i].upper) == box.upper) continue;
    for (const Vec3f position : scene.meshes[scene.instances[i].mesh].positions)
      box.extend(scene.instances[i].transform.point(position.as<double>()));
  }
  return box;
}

Box loose_bounds(const Scene& scene) {
  Box box = bounds_without_meshes(scene);
  for (const Box& instance : instance_bounds(scene)) box.extend(instance);
  return box;
}

std::vector<Box> general_shape_bounds(const Scene& scene) {
  std::vector<Box> boxes;
  for_each_general_shape(scene, [&](const auto& shape) { boxes.push_back(bounds(shape)); });
  return boxes;
}

uint64_t general_shape_count(const Scene& scene) {
  uint64_t count = 0;
  for_each_general_list(scene, [&](const auto& list) { count += list.size(); });
  return count;
}

uint64_t triangle_count(const Scene& scene) {
  uint64_t count = 0;
  for (const Instance& instance : scene.instances) count += scene.meshes[instance.mesh].triangles.size();
  return count;
}

uint64_t voxel_count(const Scene& scene) {
  uint64_t count = 0;
  for (const VoxelInstance& instance : scene.voxel_instances) count += scene.voxel_models[instance.model].stated_count;
  return count;
}

Scene scene_of(VoxelAsset asset, UpAxis up) {
  Scene scene{.up = up, .materials = std::move(asset.materials), .voxel_instances = {{}}};
  scene.voxel_models.push_back(std::move(asset.model));
  return scene;
}

}  // namespace raykiln
