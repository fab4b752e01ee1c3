// Finds the media round given points, one ray to a work-item: they are those that the ray leaves without having
// entered.
// clang-format off
#include "math/one_lane.cl"
// clang-format on
#include "lobes/media.cl"
#include "trace/trace.cl"

#define MOST_CROSSINGS 256u

// Sets `room` to the distance of the first hit.
OUT_OF_LINE ulong media_round(const Scene* scene, Ray ray, __global float* room) {
  ulong entered = 0, left = 0;
  for (uint crossing = 0; crossing < MOST_CROSSINGS; crossing++) {
    const Hit hit = closest_hit(scene, ray, crossing, true);
    if (crossing == 0) *room = hit.distance;
    if (hit.primitive == NO_INDEX) break;
    const Surface surface = surface_at(scene, ray, hit, true);
    const uint medium = scene->materials[surface.material].medium;
    const Boundary boundary = {.may_touch = surface.outside && !is_voxel(hit.primitive)};
    ray = leave_boundary(&surface, &boundary, ray.direction, true);
    if (medium == 0) continue;
    const ulong without = without_medium(scene->media, entered, medium);
    if (!surface.outside && without == entered) left = with_medium(left, medium);
    entered = surface.outside ? with_medium(entered, medium) : without;
  }
  return left;
}

// A ray is two rows: its origin and its direction.
__kernel void probe_media(uint first, uint count, SCENE_PARAMETERS, const __global float4* rays,
                          __global ulong* answers, __global float* rooms) {
  if (get_global_id(0) >= count) return;
  const uint index = first + get_global_id(0);
  const Scene scene = SCENE_FROM_PARAMETERS;
  const Ray ray = {gather_row(rays, 2 * index).xyz, gather_row(rays, 2 * index + 1).xyz, NO_INDEX, NO_INDEX};
  answers[index] = media_round(&scene, ray, rooms + index);
}
