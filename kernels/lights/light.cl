#include "math/gather.cl"
#include "shapes/scene.cl"

// A LightRecord in each lane, seen from a point.
typedef struct {
  Vec3 offset, first, second, emission;
  Float size, spread;
  Uint traits;  // with its kind
  Uint primitive;
  Uint part;    // of a triangle in a group, or else NO_INDEX
  Float error;  // bounds how far from its plane a ray may find such a triangle
} Light;

INLINE Light light_from(const Scene* scene, Uint index, Vec3 point) {
  if (!HAS_LIGHT_TREE) index = 0;  // which turns the gathers into broadcasts
  const Row position = GATHER_ROW(scene->lights, index, position), first = GATHER_ROW(scene->lights, index, first);
  const Row second = GATHER_ROW(scene->lights, index, second), emission = GATHER_ROW(scene->lights, index, emission);
  return (Light){sub(position.xyz, point), first.xyz,           second.xyz, emission.xyz, first.w, second.w,
                 as_Uint(position.w),      as_Uint(emission.w), NO_INDEX,   0.0f};
}

INLINE Light either_light(Mask mask, Light a, Light b) {
  return (Light){choose(mask, a.offset, b.offset), choose(mask, a.first, b.first),
                 choose(mask, a.second, b.second), choose(mask, a.emission, b.emission),
                 mask ? a.size : b.size,           mask ? a.spread : b.spread,
                 mask ? a.traits : b.traits,       mask ? a.primitive : b.primitive,
                 mask ? a.part : b.part,           mask ? a.error : b.error};
}

INLINE Mask is_light_of_kind(Light light, uint kind) { return (light.traits & (uint)LIGHT_KIND_MASK) == kind; }

// The index of its beam, or of the root of its glow tree, or NO_INDEX.
INLINE Uint light_detail(Light light) { return (light.traits >> (uint)LIGHT_DETAIL_SHIFT) - 1u; }

INLINE Mask shows_dark_side(Light light, Mask shows_front) {
  return (light.traits & (shows_front ? (Uint)LIGHT_DARK_FRONT : (Uint)LIGHT_DARK_BACK)) != 0u;
}

// Whether the light is the primitive that a ray leaves, which never samples itself.
INLINE Mask is_left_by(Light light, Uint primitive, Uint instance) {
  const Mask elsewhere = (light.part != NO_INDEX) & (instance != NO_INDEX) & (instance != light.part);
  return (light.primitive == primitive) & !elsewhere;
}
