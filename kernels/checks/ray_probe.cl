// Asks a scene's geometry about given rays, one to a work-item.
#include "trace/trace.cl"

// A ray is two rows: its origin and the limit for occlusion, and its direction and the primitive that it leaves.
// An answer is the distance and primitive of the closest hit, and whether the ray is occluded.
__kernel void probe_rays(SCENE_PARAMETERS, const __global float4* rays, uint count, __global uint* answers) {
  const uint index = get_global_id(0);
  if (index >= count) return;
  const Scene scene = SCENE_FROM_PARAMETERS;
  const float4 start = rays[2 * index], heading = rays[2 * index + 1];
  const Ray ray = {vec3(start.x, start.y, start.z), vec3(heading.x, heading.y, heading.z), as_uint(heading.w),
                   NO_INDEX};
  const Hit hit = closest_hit(&scene, ray, index, ALL_LANES);
  answers[3 * index] = uint_at(as_Uint(hit.distance), 0);
  answers[3 * index + 1] = uint_at(hit.primitive, 0);
  answers[3 * index + 2] = any_lane(
      find_occluder(&scene, ray, shadow_limit(start.w), NO_INDEX, index, false, ALL_LANES).primitive != NO_INDEX);
}
