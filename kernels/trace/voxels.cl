// Hits on voxel objects, over lanes.
#include "shapes/voxel_face.cl"
#include "trace/octree.cl"

// Replaces the hit wherever a face is nearer. A shadow ray is blocked if that face's sheet is not its light's.
INLINE void trace_voxels(Voxels voxels, Ray ray, Hit* hit, Mask lanes) {
  const Vec3 o = ray.origin, d = ray.direction;
  FOR_EACH_LANE(lane, lanes) {
    const OctreeRay single = {(float3)(float_at(o.x, lane), float_at(o.y, lane), float_at(o.z, lane)),
                              (float3)(float_at(d.x, lane), float_at(d.y, lane), float_at(d.z, lane)),
                              float_at(hit->distance, lane), uint_at(ray.leaves, lane),
                              uint_at(ray.leaves_instance, lane)};
    bool stalls = false;
    const OctreeMemory memory = {voxels.pool, voxels.paints, voxels.paging.record, &stalls};
    const OctreeHit found = octree_closest(voxels.objects, memory, voxels.count, single);
    if (STREAMS && stalls) set_uint(voxels.paging.stalls, lane, 1);
    if (found.sheet == NO_INDEX) continue;
    set_float(&hit->distance, lane, found.t);
    set_uint(&hit->primitive, lane, found.sheet);
    set_uint(&hit->instance, lane, found.place);
    set_float(&hit->u, lane, (float)found.entry);
    set_float(&hit->v, lane, (float)found.beside);
  }
}
