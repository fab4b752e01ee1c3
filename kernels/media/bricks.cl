// Looking values up in a grid. A lookup reads one of the eight samples round its point, chosen at random by their
// weights in a linear interpolation (Hofmann and Evans 2021). All that follows from it is linear in the value, so the
// picture is the same, for an eighth of the reads.
#include "math/sampler.cl"
#include "shapes/scene.cl"

// `w` is 1 for a point, and 0 for a direction.
INLINE Vec3 in_cells(const __global VolumeGridRecord* grid, Vec3 v, float w) {
  const Row x = BROADCAST_ROW(grid, 0, to_cells[0]), y = BROADCAST_ROW(grid, 0, to_cells[1]),
            z = BROADCAST_ROW(grid, 0, to_cells[2]);
  return vec3(dot_plus(x.xyz, v, x.w * w), dot_plus(y.xyz, v, y.w * w), dot_plus(z.xyz, v, z.w * w));
}

INLINE Vec3 clamped_to(Vec3 point, Vec3 lower, Vec3 upper) {
  return vec3(minimum(maximum(point.x, lower.x), upper.x), minimum(maximum(point.y, lower.y), upper.y),
              minimum(maximum(point.z, lower.z), upper.z));
}

// A cube of cells: a brick, or empty space.
typedef struct {
  Vec3 corner;
  Float width;
  Uint brick;
} Leaf;

INLINE Leaf leaf_at(const Scene* scene, const __global VolumeGridRecord* grid, Vec3 point) {
  point = clamped_to(point, splat(0.0f), broadcast(grid->upper));
  const Uint x = truncate(point.x), y = truncate(point.y), z = truncate(point.z);
  uint level = grid->root_shift;
  Uint entry = gather_uint(scene->volume_nodes,
                           grid->root + (x >> level) + (y >> level) * grid->root_row + (z >> level) * grid->root_layer);
  Uint shift = level;
  while (level > BRICK_SHIFT) {
    level -= 3;
    const Mask is_filled = entry < NODE_IS_EMPTY;
    const Uint child = entry + ((x >> level & 7u) | (y >> level & 7u) << 3 | (z >> level & 7u) << 6);
    entry = is_filled ? gather_uint(scene->volume_nodes, index_where(is_filled, child)) : entry;
    shift = is_filled ? (Uint)level : shift;
  }
  const Mask is_empty = entry >= NODE_IS_EMPTY;
  const Float clearance = to_float(index_where(is_empty, entry - NODE_IS_EMPTY) << shift);
  const Vec3 corner = vec3(to_float(x >> shift << shift), to_float(y >> shift << shift), to_float(z >> shift << shift));
  return (Leaf){sub(corner, splat(clearance)), to_float((Uint)1 << shift) + 2.0f * clearance,
                index_where(!is_empty, entry)};
}

typedef struct {
  Float low, high;
  Uint page;
} Brick;

INLINE Brick brick_numbered(const Scene* scene, Uint index) {
  const Row row = GATHER_ROW(scene->volume_bricks, index, low);
  return (Brick){row.xyz.x, row.xyz.y, as_Uint(row.xyz.z)};
}

INLINE Uint nearby_corner(Float offset, float jitter, Uint random) {
  const Float shifted = offset + (0.5f - jitter * (511.5f / 1024)) + to_float(random & 1023u) * (jitter / 1024);
  return truncate(minimum(maximum(shifted, 0.0f), (float)BRICK_CELLS));
}

// Its index in the brick, for a point at `offset` from the brick's corner.
INLINE Uint choose_sample(const __global VolumeGridRecord* grid, Vec3 offset, Uint random) {
  const uint side = BRICK_SAMPLES;
  return nearby_corner(offset.x, grid->jitter, random) + side * nearby_corner(offset.y, grid->jitter, random >> 10) +
         side * side * nearby_corner(offset.z, grid->jitter, random >> 20);
}

// How far the sample lies above the brick's lowest. In the other lanes it is any within the brick's range.
INLINE Float rise_in_brick(const Scene* scene, Brick brick, Uint sample, Mask lanes) {
  lanes &= brick.high > brick.low;
  const Uint slot = STREAMS ? slots_of_pages(scene->paging, brick.page, lanes) : index_where(lanes, brick.page);
  const Uint word = gather_uint(scene->volume_pages, slot * (uint)PAGE_WORDS + (sample >> 2));
  Uint level = word >> 8u * (sample & 3u) & 255u;
  // A stalled ray goes on by a guess, and so asks for most of what it needs at once.
  if (STREAMS) level = slot == 0u ? (Uint)(BRICK_LEVELS / 2) : level;
  return (brick.high - brick.low) * square(to_float(level) * (1.0f / BRICK_LEVELS));
}

// At a point of the world. White without a grid.
OUT_OF_LINE Vec3 color_in_grid(const Scene* scene, const __global VolumeGridRecord* grid, Vec3 point, Uint random,
                               Mask lanes) {
  if (grid->channels == 0) return splat(1.0f);
  point = clamped_to(in_cells(grid, point, 1.0f), broadcast(grid->lower), broadcast(grid->upper));
  const Leaf leaf = leaf_at(scene, grid, point);
  const Uint sample = choose_sample(grid, sub(point, leaf.corner), random);
  Vec3 color = splat(0.0f);
  for (uint channel = 0; channel < grid->channels; channel++) {
    const Brick brick = brick_numbered(scene, leaf.brick + channel);
    color = vec3(color.y, color.z, brick.low + rise_in_brick(scene, brick, sample, lanes));
  }
  return grid->channels == 1 ? splat(color.z) : color;
}
