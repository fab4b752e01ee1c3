// Finds the media round given points, one ray to a work-item: they are those that the ray leaves without having
// entered. If it meets a surface that states its media, the answer is the one on the ray's side, with a flag.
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
    // The point may be within a lamp, whose light starts outside.
    const bool is_in_front = surface.outside || (scene->materials[surface.material].flags & MATERIAL_EMITS) != 0;
    if (medium & MEDIA_ARE_STATED) return MEDIA_ARE_STATED | (medium >> (is_in_front ? 8 : 0) & 255u);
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
  Uint stalls = 0;
  const Scene scene = STREAMED_SCENE_FROM_PARAMETERS(&stalls);
  const Ray ray = {gather_row(rays, 2 * index).xyz, gather_row(rays, 2 * index + 1).xyz, NO_INDEX, NO_INDEX};
  if (!unfinished_items(scene.paging, index, true)) return;
  answers[index] = media_round(&scene, ray, rooms + index);
  finish_items(scene.paging, index, true);
}
