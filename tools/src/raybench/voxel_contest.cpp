#include <algorithm>
#include <cstdio>
#include <random>

#include "accel/octree/faces.h"
#include "contest.h"
#include "core/stopwatch.h"
#include "formats/vox/vox.h"
#include "staging/voxelize/voxelize.h"

namespace raykiln::raybench {
namespace {

// Two triangles a face, among the cells. Of more than `limit` faces, a uniform sample of about that many.
Mesh exposed_faces(const VoxelAsset& asset, size_t limit = SIZE_MAX) {
  const VoxelPalette palette(asset.model, asset.materials);
  const auto all = [](VoxelEntry) { return true; };
  size_t count = 0;
  for_each_exposed_face(asset.model, palette, all, [&](const VoxelFace&) { count++; });
  Mesh mesh;
  std::mt19937_64 random(1);
  for_each_exposed_face(asset.model, palette, all, [&](const VoxelFace& face) {
    if (random() % count >= limit) return;
    const auto first = uint32_t(mesh.positions.size());
    for (const Vec3 corner : corners(face_rectangle(face))) mesh.positions.push_back(corner.as<float>());
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
  });
  return mesh;
}

PackedVoxels pack_among_cells(const VoxelAsset& asset) {
  const VoxelInstance instance{.transform = inverse(asset.model.from_cells)};
  return pack_voxels({&asset.model, 1}, {&instance, 1}, asset.materials);
}

size_t bytes_of(const PackedVoxels& voxels) {
  return std::span(voxels.objects).size_bytes() + std::span(voxels.pool).size_bytes();
}

}  // namespace

bool run_vox_file(const std::string& path, Device& device, const Options& options) {
  const Scene scene = read_vox(path, {print_message});
  const VoxelAsset asset{scene.voxel_models[0], scene.materials};
  const PackedVoxels voxels = pack_among_cells(asset);
  const Mesh mesh = exposed_faces(asset);
  const std::vector<Ray> rays = make_rays(mesh, options.ray_count(device));
  const BvhLayout layout = options.bvh_layout(device);
  const Bvh bvh = build_bvh({.meshes = {{mesh.positions, mesh.triangles}}}, layout);
  std::printf("%s: %zu voxels in %s; %zu triangles in %s\n", path.c_str(), asset.model.entries.size(),
              format_bytes(bytes_of(voxels)).c_str(), mesh.triangles.size(),
              format_bytes(std::span(bvh.rows).size_bytes()).c_str());

  std::vector<Contestant> contestants;
  contestants.push_back({"octree", make_octree_tracer(device, voxels, rays)});
  contestants.push_back({"BVH", make_kernel_tracer(device, bvh, layout, options.all_features, rays)});
  time_in_turns(contestants, options.rounds);
  return report(contestants, rays);
}

void run_voxelized(const std::string& path, Device& device, const Options& options) {
  const Scene scene = load_model(path, {print_message});
  const size_t count = options.ray_count(device);
  std::vector<Contestant> contestants;
  for (const int32_t resolution : options.resolutions) {
    const Stopwatch building;
    const VoxelAsset asset = voxelize(scene, resolution);
    const PackedVoxels voxels = pack_among_cells(asset);
    std::printf("%s at %d: %zu voxels of %zu colours built in %.2f s, %.2f bytes a voxel\n", path.c_str(), resolution,
                asset.model.entries.size(), asset.model.palette.size(), building.seconds(),
                double(bytes_of(voxels)) / double(asset.model.entries.size()));
    const std::vector<Ray> rays = make_rays(exposed_faces(asset, std::min<size_t>(count, 1 << 21)), count);
    contestants.push_back({concat("octree at ", resolution), make_octree_tracer(device, voxels, rays)});
  }
  time_in_turns(contestants, options.rounds);
  report(contestants);
}

}  // namespace raykiln::raybench
