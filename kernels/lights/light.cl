#include "math/gather.cl"
#include "shapes/scene.cl"

// A LightRecord in each lane, seen from a point.
typedef struct {
  Vec3 offset, first, second, emission;
  Float size, spread;  // a triangle's size is -1 if only its back emits, as in a mirrored instance
  Uint kind, primitive;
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
                 mask ? a.kind : b.kind,           mask ? a.primitive : b.primitive,
                 mask ? a.part : b.part,           mask ? a.error : b.error};
}

// Whether the light is the primitive that a ray leaves, which never samples itself.
INLINE Mask is_left_by(Light light, Uint primitive, Uint instance) {
  const Mask elsewhere = (light.part != NO_INDEX) & (instance != NO_INDEX) & (instance != light.part);
  return (light.primitive == primitive) & !elsewhere;
}
