// The contestants. Each has built its tree and holds the rays by the time it is returned.
#pragma once

#include <memory>
#include <span>

#include "accel/bvh/bvh.h"
#include "device/device.h"
#include "pack/shapes/voxels.h"
#include "ray_set.h"

namespace raykiln::raybench {

// The kernel writes one as a float4.
struct Hit {
  float t = 0, u = 0, v = 0;
  uint32_t triangle = BVH_NONE;
};

class Tracer {
 public:
  virtual ~Tracer() = default;
  // Finds the closest hit of every ray, and returns the seconds taken.
  virtual double trace() = 0;
  virtual std::vector<Hit> hits() const = 0;
};

// With `all_features`, the code for spheres and instances is compiled in, though the model has none.
std::unique_ptr<Tracer> make_kernel_tracer(Device& device, const Bvh& bvh, BvhLayout layout, bool all_features,
                                           const std::vector<Ray>& rays);

std::unique_ptr<Tracer> make_octree_tracer(Device& device, const PackedVoxels& voxels, const std::vector<Ray>& rays);

// Calls rtcIntersect1 on thread_count() threads. `rays` must outlive it.
std::unique_ptr<Tracer> make_embree_tracer(const Mesh& mesh, std::span<const Ray> rays, bool high_quality);

}  // namespace raykiln::raybench
