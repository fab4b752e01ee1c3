// Closest hit and occlusion in the scene's grids, one ray at a time: a 3D DDA that leaps over empty blocks.
#include "math/float3.cl"
#include "shapes/scene.cl"
#include "trace/grid_cell.cl"
#include "trace/grid_items.cl"

// A ray in a level's own coordinates, where a cell is one unit wide. t keeps its meaning.
typedef struct {
  float3 origin, direction, t_per_cell;
  int3 ahead;  // 1 along the axes that the ray ascends, and 0 along the others
  int3 cell;
  float t;  // at which it enters that cell; infinite once it has left the level
} GridWalk;

INLINE float3 grid_plane_distances(const GridWalk* walk, int3 planes) {
  return (convert_float3(planes) - walk->origin) * walk->t_per_cell;
}

INLINE int3 grid_cell_reached(const GridLevel* level, const GridWalk* walk) {
  return grid_cell_at(level, walk->origin + walk->direction * walk->t);
}

INLINE GridWalk grid_enter(const GridLevel* level, const BvhRay* ray, const BvhSlabs* slabs) {
  const float3 scale = grid_vector(level->cells_per_unit);
  GridWalk walk = {(ray->origin - grid_vector(level->corner)) * scale, ray->direction * scale,
                   slabs->scale * grid_vector(level->cell_size), (slabs->scale > 0.0f) & 1};
  const int3 cells = grid_last_cell(level) + 1, far = cells * walk.ahead;
  const float enter = -least_component(-grid_plane_distances(&walk, cells - far));
  walk.t = enter > 0.0f ? enter : 0.0f;
  walk.cell = grid_cell_reached(level, &walk);
  if (!(walk.t <= least_component(grid_plane_distances(&walk, far)) * BVH_EXIT_STRETCH)) walk.t = INFINITY;
  return walk;
}

// Leaves the cell, or all the empty blocks round it. The walk gains a cell along one axis and loses none along the
// others, whatever the rounding, so it ends.
INLINE void grid_advance(const GridLevel* level, GridWalk* walk, int clearance) {
  const int3 step = 2 * walk->ahead - 1;
  int3 last = walk->cell;
  if (clearance > 0)
    last = (last & -GRID_BLOCK_SIDE) + (GRID_BLOCK_SIDE - 1) * walk->ahead + step * (GRID_BLOCK_SIDE * (clearance - 1));
  const float3 exits = grid_plane_distances(walk, last + walk->ahead);
  walk->t = least_component(exits);
  if (clearance > 0) walk->cell = clamp(grid_cell_reached(level, walk), min(walk->cell, last), max(walk->cell, last));
  walk->cell = exits > walk->t ? walk->cell : last + step;
  const int3 outside = walk->cell | (grid_last_cell(level) - walk->cell);
  if ((outside.x | outside.y | outside.z) < 0) walk->t = INFINITY;
}

// The items of a cell that are still to be tested, or the clearance of its empty block.
typedef struct {
  uint next, end;
  int clearance;
} GridCell;

INLINE GridCell grid_look_up(const Scene* scene, const GridLevel* level, const GridWalk* walk) {
  const uint index = level->first_cell + grid_cell_offset(level, walk->cell.x, walk->cell.y, walk->cell.z);
  GridCell cell = {0, 0, scene->grid_clearances[index / GRID_BLOCK_CELLS]};
  if (cell.clearance == 0) cell.next = scene->grid_cells[index], cell.end = scene->grid_cells[index + 1];
  if (HAS_GRID_BALLS && BVH_WIDE && cell.next < cell.end && level->kind == GRID_BALLS)
    grid_prefetch_balls(scene, cell.next);
  return cell;
}

// A hit beyond the cell counts at once, since the walk goes on until it gets there. On a CPU it looks one cell ahead
// of the tests, which hides the wait for memory. A turn of the loop is at most one step and a few tests, so that the
// work-items of a GPU's group seldom wait for each other.
INLINE void grid_trace_level(const Scene* scene, const GridLevel* level, const BvhRay* ray, BvhSearch* search,
                             bool any_hit) {
  GridWalk walk = grid_enter(level, ray, &search->slabs);
  GridCell cell = {0}, coming = {0};
  if (BVH_WIDE && walk.t < search->hit.t) coming = grid_look_up(scene, level, &walk);
  while ((cell.next < cell.end || walk.t < search->hit.t) && !(any_hit && search->hit.primitive != BVH_NONE)) {
    if (cell.next >= cell.end) {
      cell = BVH_WIDE ? coming : grid_look_up(scene, level, &walk);
      grid_advance(level, &walk, cell.clearance);
      if (BVH_WIDE && walk.t < search->hit.t) coming = grid_look_up(scene, level, &walk);
    }
    if (cell.next >= cell.end) continue;
    if (HAS_GRID_TRIANGLES && level->kind == GRID_TRIANGLES)
      cell.next = grid_test_triangles(scene->grid_items, cell.next, cell.end, scene->grid_triangles, search);
    else
      cell.next = grid_test_balls(scene, cell.next, cell.end, ray, search);
  }
}

// Balls come before triangles, so a ball never has to clear a triangle's u and v.
INLINE BvhHit grid_trace(const Scene* scene, const BvhRay* ray, const void* filter, bool any_hit) {
  BvhSearch search = {.filter = filter, .hit = {ray->t_max, 0.0f, 0.0f, BVH_NONE, BVH_NONE}};
  bvh_enter_world(&search, ray);
  if (!bvh_can_trace(&search.slabs) || !(ray->t_max > 0)) return search.hit;
  for (uint i = 0; i < scene->frame->grid_level_count; i++) {
    const GridLevel level = scene->grid_levels[i];
    grid_trace_level(scene, &level, ray, &search, any_hit);
  }
  return search.hit;
}
