// Bounding volume hierarchies over triangles, spheres and instances, for kernels/trace/bvh.cl.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/transform.h"
#include "shared/bvh_records.h"

namespace raykiln {

// Triangle i has the primitive id first_id + i. Those ids are below 2^30.
struct BvhMesh {
  std::span<const Vec3f> positions;
  std::span<const std::array<uint32_t, 3>> triangles;
  uint32_t first_id = 0;
  bool filtered = false;  // a hit counts only if the kernel's bvh_accepts says so
};

struct BvhInstance {
  uint32_t shape = 0;
  Transform transform;
  uint32_t id = 0;  // anything but BVH_NONE
};

struct BvhInput {
  std::vector<BvhMesh> meshes;      // in world space
  std::span<const float4> spheres;  // centre and radius in world space
  std::span<const Boxf> bounded;    // for each of the last spheres, the box of a shape that it only bounds
  std::function<uint32_t(uint32_t)> sphere_id = std::identity();  // from its index, and below 2^31
  std::vector<BvhMesh> shapes;                                    // in object space, each built once
  std::vector<BvhInstance> instances;
  // Up to this many primitives in all, a tree that is several times dearer to build repays the wait.
  uint32_t most_to_refine = 250'000;
};

// Wide suits CPUs and needs BVH_WIDE=1 in the kernel. Compact suits GPUs and needs BVH_WIDE=0.
enum class BvhLayout { wide, compact };

struct Bvh {
  std::vector<float4> rows;  // never empty
};

// The same input gives the same bytes on any number of threads. What 32-bit rays cannot hit is left out: objects that
// are not finite or reach beyond 1e18, and instances whose transform has no inverse.
Bvh build_bvh(const BvhInput& input, BvhLayout layout);

}  // namespace raykiln
