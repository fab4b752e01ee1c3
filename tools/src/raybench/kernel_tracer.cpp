#include "core/integers.h"
#include "tracer.h"

namespace raykiln::raybench {
namespace {

constexpr std::string_view bvh_source = R"(
#include "trace/bvh.cl"
#define STRUCTURE __global const float4* restrict bvh
#define TRACE \
  const BvhRay ray = {origin.xyz, direction.xyz, direction.w, as_uint(origin.w), BVH_NONE, BVH_NONE, BVH_NONE}; \
  const BvhHit hit = bvh_closest(bvh, ray); \
  hits[index] = (float4)(hit.t, hit.u, hit.v, as_float(hit.primitive));
)";

constexpr std::string_view octree_source = R"(
#include "trace/octree.cl"
#define STRUCTURE __global const VoxelObjectRecord* restrict objects, __global const uint* restrict pool, \
  __global const uint* restrict paints
#define TRACE \
  const OctreeRay ray = {origin.xyz, direction.xyz, direction.w, NO_INDEX, NO_INDEX}; \
  const OctreeHit hit = octree_closest(objects, (OctreeMemory){pool, paints}, 1, ray); \
  hits[index] = (float4)(hit.t, as_float(hit.place), as_float(hit.entry | hit.beside << 16), as_float(hit.sheet));
)";

constexpr std::string_view kernel_source = R"(
__kernel void trace(STRUCTURE, __global const float4* restrict rays, uint count, __global float4* restrict hits) {
  for (uint turn = 0; turn < RAYS_PER_ITEM; turn++) {
    const uint index = get_global_id(0) * RAYS_PER_ITEM + turn;
    if (index >= count) return;
    const float4 origin = rays[2 * index], direction = rays[2 * index + 1];
    TRACE
  }
}
)";

// Launches as the renderer does: groups of one item with a loop over lanes on a CPU, and a ray an item elsewhere.
class KernelTracer : public Tracer {
 public:
  KernelTracer(Device& device, std::string_view source, const std::string& switches, std::vector<cl::Buffer> structure,
               const std::vector<Ray>& rays)
      : device_(device),
        count_(rays.size()),
        structure_(std::move(structure)),
        rays_(device.upload(rays, "the rays")),
        hits_(device.allocate(count_ * sizeof(Hit), "the hits")) {
    const bool is_cpu = device.info().kind == DeviceKind::cpu;
    const size_t rays_per_item = is_cpu ? 16 : 1;
    const std::string options = concat("-cl-mad-enable -cl-denorms-are-zero -DRAYS_PER_ITEM=", rays_per_item, switches);
    kernel_ = cl::Kernel(device.build(concat(source, kernel_source), options), "trace");
    cl_uint index = 0;
    for (const cl::Buffer& buffer : structure_) kernel_.setArg(index++, buffer);
    set_arguments(kernel_, index, rays_, cl_uint(count_), hits_);
    items_ = divide_up(count_, rays_per_item);
    group_size_ = device.divergent_group_size(kernel_, 128);
  }

  double trace() override { return device_.wait(device_.launch(kernel_, items_, group_size_)); }
  std::vector<Hit> hits() const override { return device_.download<Hit>(hits_, count_); }

 private:
  Device& device_;
  size_t count_, items_ = 0, group_size_ = 1;
  std::vector<cl::Buffer> structure_;
  cl::Buffer rays_, hits_;
  cl::Kernel kernel_;
};

}  // namespace

std::unique_ptr<Tracer> make_kernel_tracer(Device& device, const Bvh& bvh, BvhLayout layout, bool all_features,
                                           const std::vector<Ray>& rays) {
  const std::string switches = concat(" -DBVH_FILTER=0 -DBVH_WIDE=", layout == BvhLayout::wide,
                                      " -DBVH_SPHERES=", all_features, " -DBVH_INSTANCES=", all_features);
  return std::make_unique<KernelTracer>(device, bvh_source, switches, std::vector{device.upload(bvh.rows, "the BVH")},
                                        rays);
}

std::unique_ptr<Tracer> make_octree_tracer(Device& device, const PackedVoxels& voxels, const std::vector<Ray>& rays) {
  const std::vector structure{device.upload(voxels.objects, "the objects"), device.upload(voxels.pool, "the octree"),
                              device.upload(voxels.paints, "the paints")};
  return std::make_unique<KernelTracer>(device, octree_source, " -DLANES=1 -DNVIDIA_PTX=0 -DSTREAMS=0", structure,
                                        rays);
}

}  // namespace raykiln::raybench
