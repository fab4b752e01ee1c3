// Chooses among the emitters of a group, as tree.cl does among lights.
#include "lights/tree.cl"

typedef struct {
  Uint root, first, end;
} EmitterTree;

// These trees are deeper than one number can lead, so it is replaced whenever it is used up.
typedef struct {
  Float u;
  Float used;  // the probability of the choices that it has made
  Uint seed;
} Draw;

INLINE void take_choice(Draw* draw, Float start, Float chance, Mask lanes) {
  draw->u = lanes ? reuse(draw->u, start, chance) : draw->u;
  draw->used = lanes ? draw->used * chance : draw->used;
  const Mask spent = lanes & (draw->used < UNLIKELY_CHOICE);
  draw->seed = spent ? hash(draw->seed + 0x9e3779b9u) : draw->seed;
  draw->u = spent ? unit_interval(draw->seed) : draw->u;
  draw->used = spent ? (Float)1.0f : draw->used;
}

// With `draw`, it goes where that leads. Without, it gives the probability of having chosen `wanted`.
INLINE LightChoice descend_emitter_tree(const __global LightNodeRecord* nodes, EmitterTree tree, Vec3 point, Draw* draw,
                                        Uint wanted, Mask lanes) {
  Float probability = 1.0f;
  Mask walking = lanes & (tree.root != NO_INDEX);
  Uint node = tree.root;
  while (any_lane(walking)) {
    node = index_where(walking, node);
    const Row links = GATHER_ROW(nodes, node, left_share);
    const Uint split = as_Uint(links.xyz.y);
    const Float left_chance = chance_of_left(nodes, 0, node, links.xyz.x, point);

    const Mask goes_left = draw ? draw->u < left_chance : wanted < split;
    const Float chance = goes_left ? left_chance : 1.0f - left_chance;
    if (draw) take_choice(draw, goes_left ? (Float)0.0f : left_chance, chance, walking);
    probability = walking ? probability * chance : probability;
    tree.first = (walking & !goes_left) ? split : tree.first;
    tree.end = (walking & goes_left) ? split : tree.end;
    node = as_Uint(goes_left ? links.xyz.z : links.w);
    walking &= node != 0u;
  }

  const Uint count = lanes ? tree.end - tree.first : (Uint)1;
  const Float chance = divide(1.0f, to_float(count));
  if (draw) {
    const Uint place = min_uint(truncate(draw->u * to_float(count)), count - 1u);
    take_choice(draw, to_float(place) * chance, chance, lanes);
    wanted = tree.first + place;
  }
  return (LightChoice){wanted, probability * chance};
}
