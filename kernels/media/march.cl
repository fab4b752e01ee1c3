// A ray's way through the bricks of a grid, from one tentative collision to the next. Lanes take their steps together,
// whether those end at a collision or at the side of a brick. The rate of collisions is each brick's own.
#include "media/bricks.cl"
#include "media/span.cl"
#include "shapes/ray.cl"

// A ray that takes more passes the rest of the grid. With VolumeRecord::widest_range, only one through thousands of
// bricks that each hold a very dense speck can.
#define MOST_MARCH_STEPS 16384u

typedef struct {
  Vec3 origin, direction, reciprocals;  // in cells, from where the ray enters the grid
  Vec3 nudge;                           // takes a point on the side of a brick into the next one
  Float start;                          // along the ray in the world; the others are measured from there
  Float t, end;
  Float depth;  // the optical depth that is left until the next collision
  Uint random;
  Leaf leaf;
  Brick brick;
  Float range;  // of the densities there, as far as they count
} March;

INLINE Float optical_depth(Float u) { return -logarithm(1.0f - u); }

INLINE Uint next_bits(March* march, Mask lanes) {
  march->random += lanes ? (Uint)0x9e3779b9u : (Uint)0;
  return hash(march->random);
}

INLINE Span span_in_grid(const __global VolumeGridRecord* grid, Ray ray, Float distance) {
  return span_in_box(in_cells(grid, ray.origin, 1.0f), finite_reciprocals(in_cells(grid, ray.direction, 0.0f)),
                     grid->lower, grid->upper, distance);
}

// Returns the lanes whose ray meets the grid. The caller sets `depth` and `random`.
INLINE Mask begin_march(March* march, const __global VolumeGridRecord* grid, Ray ray, Float distance, Mask lanes) {
  const Span span = span_in_grid(grid, ray, distance);
  const Vec3 direction = in_cells(grid, ray.direction, 0.0f);
  const Float nudge = largest(broadcast(grid->upper)) * (8.0f * ULP);
  march->origin = add_scaled(in_cells(grid, ray.origin, 1.0f), direction, span.from);
  march->direction = direction;
  march->reciprocals = finite_reciprocals(direction);
  march->nudge =
      vec3(with_sign_of(nudge, direction.x), with_sign_of(nudge, direction.y), with_sign_of(nudge, direction.z));
  march->start = span.from;
  march->t = 0.0f;
  march->end = span.to - span.from;
  return lanes & (march->end > 0.0f);
}

INLINE Vec3 march_point(const March* march) { return add_scaled(march->origin, march->direction, march->t); }

INLINE void find_next_brick(const Scene* scene, const __global VolumeRecord* volume, March* march) {
  march->leaf = leaf_at(scene, &volume->density, add(march_point(march), march->nudge));
  march->brick = brick_numbered(scene, march->leaf.brick);
  march->range = minimum(march->brick.high - march->brick.low, volume->widest_range + march->brick.low);
}

INLINE Float far_side(Float corner, Float width, Float nudge) { return nudge > 0.0f ? corner + width : corner; }

// Moves on to a collision or to the end of the brick, and returns the lanes that have collided.
INLINE Mask step_through_brick(March* march, Float rate, Mask lanes) {
  const Vec3 corner = march->leaf.corner, nudge = march->nudge;
  const Float width = march->leaf.width;
  const Vec3 sides =
      vec3(far_side(corner.x, width, nudge.x), far_side(corner.y, width, nudge.y), far_side(corner.z, width, nudge.z));
  // Rounding may leave a gap between the last brick and the end, which the least step closes.
  const Float least = march->t + (march->start + march->end) * (2.0f * ULP);
  const Float exit = minimum(maximum(smallest(mul(sub(sides, march->origin), march->reciprocals)), least), march->end);
  const Float depth = rate * (exit - march->t);
  const Mask collides = lanes & (march->depth < depth);
  march->t = collides ? march->t + divide(march->depth, rate) : lanes ? exit : march->t;
  march->depth -= depth;
  return collides;
}

// The density at a collision, less the brick's lowest. It is looked up only where it `is_needed`.
INLINE Float rise_at_collision(const Scene* scene, const __global VolumeRecord* volume, March* march, Mask collides,
                               Mask is_needed) {
  const Uint sample =
      choose_sample(&volume->density, sub(march_point(march), march->leaf.corner), next_bits(march, collides));
  return minimum(rise_in_brick(scene, march->brick, sample, is_needed), march->range);
}
