// Chooses among the lights that have a position, by their power, their distance from a point and the way they face.
#include "math/gather.cl"
#include "math/sampler.cl"
#include "shared/light_records.h"

// A choice that is less likely than this has used up the bits of its random number.
#define UNLIKELY_CHOICE 0x1p-10f

typedef struct {
  Uint light;
  Float probability;
} LightChoice;

// Roughly the intensity of a group toward a point, over its mean. Flat lamps give 4 cos ahead, and nothing behind. The
// cosine grows as the group looks wider, since some of it is then nearer overhead.
INLINE Float facing_factor(Row facing, Row group, Vec3 point) {
  const Vec3 offset = sub(point, group.xyz);
  const Float agreement = length_squared(facing.xyz), height = dot_plus(facing.xyz, offset, facing.w);
  const Float cosine = root(divide(square(height) + agreement * group.w, length_squared(offset) + group.w));
  return 1.01f - agreement + (height > 0.0f ? 4.0f * cosine : (Float)0.0f);
}

// Power over squared distance, cross-multiplied. Within a group's own radius, distance says nothing more. `facings`
// may be null.
INLINE Float chance_of_left(const __global LightNodeRecord* nodes, const __global FacingRecord* facings, Uint node,
                            Float left_share, Vec3 point) {
  const Row left = GATHER_ROW(nodes, node, left_center), right = GATHER_ROW(nodes, node, right_center);
  Float left_weight = left_share * (length_squared(sub(right.xyz, point)) + right.w);
  Float right_weight = (1.0f - left_share) * (length_squared(sub(left.xyz, point)) + left.w);
  if (facings) {
    left_weight *= facing_factor(GATHER_ROW(facings, 2u * node, normal), left, point);
    right_weight *= facing_factor(GATHER_ROW(facings, 2u * node + 1u, normal), right, point);
  }
  return minimum(maximum(divide(left_weight, left_weight + right_weight), 1e-4f), 1.0f - 1e-4f);
}

// Walks down from the root. With `u`, it goes where that number leads and leaves a fresh number in it. Without, it
// goes to `wanted`, which gives the probability of having chosen that light.
INLINE LightChoice descend_light_tree(const __global LightNodeRecord* nodes, const __global FacingRecord* facings,
                                      Vec3 point, Float* u, Uint wanted, Mask walking) {
  LightChoice choice = {0, 1.0f};
  Uint node = 0;
  while (any_lane(walking)) {
    const Row links = GATHER_ROW(nodes, node, left_share);
    const Uint split = as_Uint(links.xyz.y);
    const Float left_chance = chance_of_left(nodes, facings, node, links.xyz.x, point);

    const Mask goes_left = u ? *u < left_chance : wanted < split;
    const Float chance = goes_left ? left_chance : 1.0f - left_chance;
    if (u) *u = walking ? reuse(*u, goes_left ? (Float)0.0f : left_chance, chance) : *u;
    choice.probability = walking ? choice.probability * chance : choice.probability;
    choice.light = walking ? split - count_if(goes_left) : choice.light;
    node = as_Uint(goes_left ? links.xyz.z : links.w);
    walking &= node != 0u;
  }
  return choice;
}
