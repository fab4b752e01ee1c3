// The first change of medium along one ray through voxel objects.
#include "trace/octree_node.cl"
#include "trace/octree_walk.cl"

typedef struct {
  float t;
  uint sheet, place;   // the face; sheet is NO_INDEX for a miss
  uint entry, beside;  // of the voxel that has the face, and of the cell on its other side
} OctreeHit;

// The face that the walk has just crossed, which is that of the voxel entered or else of the one left.
INLINE OctreeHit octree_face(const OctreeWalk* walk, uint index, bool enters, uint before, uint after) {
  const int3 corner = (walk->cell ^ walk->backward) - (walk->backward & walk->crossed);
  const uint axis = octree_component((int3)(0, 1, 2), walk->crossed);
  const uint side = 2 * axis + ((octree_component(walk->backward, walk->crossed) == 0) == enters ? 1 : 0);
  const uint plane = octree_component(corner, walk->crossed);
  const uint u = octree_component(corner.yzx, walk->crossed), v = octree_component(corner.zxy, walk->crossed);
  const OctreeHit hit = {fabs(walk->t), VOXEL_SHEET(index, side, plane), u | v << 16, enters ? after : before,
                         enters ? before : after};
  return hit;
}

// The nearest face of object `index` with 0 <= t < t_max. Being the first that is found, it answers shadow rays too.
INLINE OctreeHit octree_trace(const __global VoxelObjectRecord* objects, OctreeMemory memory, uint index,
                              const OctreeRay* ray) {
  const __global VoxelObjectRecord* object = objects + index;
  const OctreeHit miss = {ray->t_max, NO_INDEX, NO_INDEX, VOXEL_NONE, VOXEL_NONE};
  OctreeWalk walk;
  if (!octree_begin(&walk, object, index, ray)) return miss;

  octree_mirror(&walk);
  const Octree tree = {memory, object->shared_bricks, object->palette, octree_child_at(walk.backward, 0)};
  const uint root_shift = object->root_shift;
  uint path[OCTREE_MAX_DEPTH];
  path[root_shift / 2] = object->root;
  OctreeCursor at = octree_descend(tree, object->root, root_shift, walk.cell, VOXEL_AIR, path);
  uint found = octree_medium(tree, at);
  const uint medium = octree_component(walk.crossed, -1) != 0 ? (uint)VOXEL_AIR : found;
  const OctreeLayers layers = octree_layers(octree_axis_of(walk.direction, least_component(walk.direction)));
  // Every step advances a coordinate, and the root is only so wide.
  while (found == medium) {
    if (STREAMS && *memory.stalls) return miss;
    const uint shift = (31 - clz(octree_step(&walk, octree_free_spans(at, medium, walk.backward, layers)))) & ~1u;
    if (!(walk.t <= walk.t_end) || shift > root_shift) {
      at.mask = 0;
      found = VOXEL_AIR;
      break;
    }
    at = octree_descend(tree, path[shift / 2], shift, walk.cell, medium, path);
    found = octree_medium(tree, at);
  }
  if (STREAMS && *memory.stalls) return miss;
  if (found == medium || !(walk.t < ray->t_max)) return miss;

  uint before = VOXEL_NONE;
  if (medium != VOXEL_AIR) {
    before =
        octree_entry(tree, octree_descend(tree, object->root, root_shift, walk.cell + walk.crossed, VOXEL_AIR, path));
  }
  return octree_face(&walk, index, found > medium, before, octree_entry(tree, at));
}

// The nearest face of any of `count` objects.
INLINE OctreeHit octree_closest(const __global VoxelObjectRecord* objects, OctreeMemory memory, uint count,
                                OctreeRay ray) {
  OctreeHit nearest = {ray.t_max, NO_INDEX, NO_INDEX, VOXEL_NONE, VOXEL_NONE};
  for (uint index = 0; index < count; index++) {
    const OctreeHit hit = octree_trace(objects, memory, index, &ray);
    if (hit.sheet != NO_INDEX) nearest = hit, ray.t_max = hit.t;
  }
  return nearest;
}
