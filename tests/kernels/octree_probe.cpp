#include "kernels/octree_probe.h"

#include <cmath>

#include "core/integers.h"
#include "render/kernel_options.h"
#include "support/device.h"
#include "support/errors.h"

namespace raykiln::test {
namespace {

constexpr std::string_view octree_source = R"(
#include "trace/voxels.cl"

INLINE Float read_field(const __global float* rays, uint count, uint field) {
  const Uint index = (uint)get_global_id(0) * LANES + LANE_INDEX;
  return gather_float(rays, index_where(index < count, index) * 9u + field);
}

__kernel void probe(const __global VoxelObjectRecord* objects, const __global uint* pool, const __global uint* paints,
                    const __global VoxelSpanRecord* spans, uint object_count, const __global float* rays, uint count,
                    __global uint* hits) {
  const Voxels voxels = {objects, pool, paints, spans, object_count};
  const uint first = (uint)get_global_id(0) * LANES;
  const Mask lanes = first + LANE_INDEX < count;
#define IN(field) read_field(rays, count, field)
  const Ray ray = {vec3(IN(0), IN(1), IN(2)), vec3(IN(3), IN(4), IN(5)), as_Uint(IN(7)), as_Uint(IN(8))};
  Hit hit = {IN(6), NO_INDEX, NO_INDEX, 0.0f, 0.0f};
  trace_voxels(voxels, ray, &hit, lanes);
  const VoxelSurface at = voxel_surface(voxels, hit, add_scaled(ray.origin, ray.direction, hit.distance),
                                        IS_VOXEL_SHEET(hit.primitive));
  const Uint out[13] = {as_Uint(hit.distance), hit.primitive, hit.instance, truncate(hit.u), truncate(hit.v),
                        as_Uint(at.position.x), as_Uint(at.position.y), as_Uint(at.position.z),
                        as_Uint(at.normal.x), as_Uint(at.normal.y), as_Uint(at.normal.z), at.material, at.color};
  FOR_EACH_LANE(lane, lanes) {
    __global uint* words = hits + 14 * (first + lane);
    for (uint i = 0; i < 13; i++) words[i] = uint_at(out[i], lane);
    words[13] = words[1] == NO_INDEX ? NO_INDEX : voxel_face_light(voxels, words[1], words[2]);
  }
}
)";

static_assert(sizeof(VoxelRay) == 9 * sizeof(float) && sizeof(VoxelHit) == 14 * sizeof(float));

}  // namespace

std::vector<VoxelHit> trace_on_device(const PackedVoxels& voxels, const std::vector<VoxelRay>& rays) {
  Device& device = test_device();
  const uint32_t lanes = choose_lanes(device.info(), contains(device.info().name, "Oclgrind") ? 1 : 0);
  cl::Kernel kernel(device.build(octree_source, "-Werror " + kernel_options(device.info(), lanes, {})), "probe");
  const cl::Buffer objects = device.upload(voxels.objects, "the objects"),
                   pool = device.upload(voxels.pool, "the pool"), paints = device.upload(voxels.paints, "the paints");
  const cl::Buffer spans = device.upload(voxels.spans, "the spans"), ray_buffer = device.upload(rays, "the rays");
  const cl::Buffer hits = device.allocate(rays.size() * sizeof(VoxelHit), "the hits");
  set_arguments(kernel, 0, objects, pool, paints, spans, cl_uint(voxels.objects.size()), ray_buffer,
                cl_uint(rays.size()), hits);
  device.wait(device.launch(kernel, divide_up(rays.size(), lanes), device.group_size(kernel, lanes > 1 ? 1 : 32)));
  return device.download<VoxelHit>(hits, rays.size());
}

DenseGrid::DenseGrid(const VoxelAsset& asset) : size_{asset.model.size.x, asset.model.size.y, asset.model.size.z} {
  for (int z = 0; z < size_[2]; z++)
    for (int y = 0; y < size_[1]; y++)
      for (int x = 0; x < size_[0]; x++) entries_.push_back(asset.model.entry_at({x, y, z}));
  for (const VoxelPaint& paint : asset.model.palette)
    media_.push_back(asset.materials[paint.material].transmits() ? 1 : 2);
}

VoxelEntry DenseGrid::entry_at(const int* cell) const {
  for (int axis = 0; axis < 3; axis++)
    if (cell[axis] < 0 || cell[axis] >= size_[axis]) return no_voxel;
  return entries_[cell[0] + size_[0] * (cell[1] + size_[1] * cell[2])];
}

VoxelHit DenseGrid::walk(Vec3 origin, Vec3 direction, const std::function<double()>& jitter) const {
  const double o[] = {origin.x, origin.y, origin.z}, d[] = {direction.x, direction.y, direction.z};
  int cell[3];
  for (int axis = 0; axis < 3; axis++) cell[axis] = int(d[axis] < 0 ? std::ceil(o[axis]) - 1 : std::floor(o[axis]));
  for (VoxelEntry before = entry_at(cell);;) {
    int axis = 0;
    double t = infinity;
    for (int i = 0; i < 3; i++) {
      if ((cell[i] < 0 && d[i] <= 0) || (cell[i] >= size_[i] && d[i] >= 0)) return {};
      const double exit = d[i] == 0 ? infinity : (cell[i] + (d[i] > 0) + (jitter ? jitter() : 0) - o[i]) / d[i];
      if (exit < t) t = exit, axis = i;
    }
    const bool forward = d[axis] > 0;
    const uint32_t plane = cell[axis] + forward;
    cell[axis] += forward ? 1 : -1;
    const VoxelEntry after = entry_at(cell);
    if (after != before && medium(after) != medium(before)) {
      const bool enters = medium(after) > medium(before);
      return {float(t), VOXEL_SHEET(0, 2 * axis + (forward == enters), plane),
              uint32_t(cell[(axis + 1) % 3] | cell[(axis + 2) % 3] << 16), enters ? after : before,
              enters ? before : after};
    }
    before = after;
  }
}

}  // namespace raykiln::test
