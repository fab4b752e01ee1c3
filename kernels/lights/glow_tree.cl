// Draws the two numbers that sample a textured quad or triangle toward where it is bright.
#include "math/gather.cl"
#include "math/sampler.cl"
#include "shared/light_records.h"

// One coordinate on its way down the tree.
typedef struct {
  Float start;  // of the square that it has reached
  Float rest;   // what is left of the number
} GlowAxis;

// Goes into one half, multiplies `density` by that half's, and says whether it is the upper one.
INLINE Mask enter_half(GlowAxis* axis, Float* density, Float lower_chance, float width, bool draws, Mask lanes) {
  const Float border = draws ? lower_chance : (Float)0.5f;
  const Mask upper = lanes & (axis->rest >= border);
  axis->start += upper ? (Float)width : (Float)0.0f;
  axis->rest = lanes ? reuse(axis->rest, upper ? border : (Float)0.0f, upper ? 1.0f - border : border) : axis->rest;
  *density *= lanes ? 2.0f * (upper ? 1.0f - lower_chance : lower_chance) : (Float)1.0f;
  return upper;
}

// The density at `u`. If it `draws`, it first replaces an even `u` by one of that density. Other lanes keep theirs,
// and get 1.
OUT_OF_LINE Float descend_glow_tree(const __global GlowNodeRecord* nodes, Uint node, Vec2* u, bool draws, Mask lanes) {
  GlowAxis x = {0.0f, u->x}, y = {0.0f, u->y};
  Float density = 1.0f, last_width = 1.0f;
  for (float width = 0.5f; any_lane(lanes); width *= 0.5f) {
    const Row row = GATHER_ROW(nodes, index_where(lanes, node), left);
    const Mask right = enter_half(&x, &density, row.xyz.x, width, draws, lanes);
    const Mask high = enter_half(&y, &density, right ? row.xyz.z : row.xyz.y, width, draws, lanes);
    last_width = lanes ? (Float)width : last_width;
    node = as_Uint(row.w) + count_if(right) + 2u * count_if(high);
    lanes &= as_Uint(row.w) != 0u;
  }
  *u = (Vec2){x.start + x.rest * last_width, y.start + y.rest * last_width};
  return density;
}
