// What a BVH is asked and what it answers.
#include "math/inline.cl"
#include "shared/bvh_records.h"

// Ids that do not apply are BVH_NONE.
typedef struct {
  float3 origin, direction;  // the direction is of unit length
  float t_max;
  uint from_primitive, from_instance;      // the surface that the ray leaves
  uint target_primitive, target_instance;  // a surface that does not occlude; bvh_closest ignores these
} BvhRay;

typedef struct {
  float t;         // t_max for a miss
  float u, v;      // the weights of a triangle's vertices 1 and 2
  uint primitive;  // BVH_NONE for a miss
  uint instance;   // BVH_NONE outside instances
} BvhHit;

// A value for each primitive that is tested at once, and the result of comparing two such values.
#if BVH_WIDE
typedef float8 BvhFloats;
typedef uint8 BvhUints;
typedef int8 BvhMask;
#else
typedef float BvhFloats;
typedef uint BvhUints;
typedef int BvhMask;
#endif

// The ray meets the plane at p along an axis at t = p * scale + offset. Box tests compare the bits of such a t as
// integers, which is faster and orders them alike, except among negative ones, where the order does not matter.
typedef struct {
  float3 scale, offset;
#if BVH_WIDE
  // The same as each node wants it: for each axis, on entering and on leaving.
  float8 scales[3][2], offsets[3][2];
  size_t sides[3][2];  // where the planes lie in a node, in bytes
#endif
} BvhSlabs;

// A box counts as hit if the ray enters it before this times the t at which it leaves. With the builder's margins that
// outweighs the rounding of both the box test and the hit tests, also where a division is 2.5 units in the last place
// off, as OpenCL allows.
#define BVH_EXIT_STRETCH (1 + 0x1p-19f)

// A zero component is replaced by one too small to matter, so that no 0 * infinity arises.
INLINE BvhSlabs bvh_slabs(float3 origin, float3 direction) {
  const float3 size = fabs(direction);
  const float least = (size.x + size.y + size.z) * 0x1p-50f;
  const float3 scale = 1 / (size < least ? (float3)least : direction);
  BvhSlabs slabs = {scale, -origin * scale};
#if BVH_WIDE
  const float scales[3] = {scale.x, scale.y, scale.z}, offsets[3] = {slabs.offset.x, slabs.offset.y, slabs.offset.z};
#pragma unroll
  for (uint axis = 0; axis < 3; axis++) {
    slabs.scales[axis][0] = scales[axis], slabs.scales[axis][1] = scales[axis] * BVH_EXIT_STRETCH;
    slabs.offsets[axis][0] = offsets[axis], slabs.offsets[axis][1] = offsets[axis] * BVH_EXIT_STRETCH;
    slabs.sides[axis][0] = (2 * axis + (scales[axis] < 0)) * sizeof(float8);
    slabs.sides[axis][1] = slabs.sides[axis][0] ^ sizeof(float8);
  }
#endif
  return slabs;
}

// False for a ray with a NaN, an infinity or no direction. The stack's bound holds only for the others.
INLINE bool bvh_can_trace(const BvhSlabs* slabs) {
  const float3 size = fabs(slabs->offset), slope = fabs(slabs->scale);
  return size.x + size.y + size.z < INFINITY && slope.x > 0 && slope.y > 0 && slope.z > 0;
}
