#include "math/vector.cl"

#define FROM_CAMERA 0xfffffffeu
#define FROM_MEDIUM 0xfffffffdu  // not NO_INDEX, which is what a light without extent is

typedef struct {
  Vec3 origin;
  Vec3 direction;  // of unit length
  Uint leaves;     // the primitive that it starts on, NO_INDEX, FROM_CAMERA or FROM_MEDIUM
  Uint leaves_instance;
} Ray;

typedef struct {
  Float distance;
  Uint primitive;  // NO_INDEX for a miss
  Uint instance;   // NO_INDEX outside instances
  Float u, v;      // the weights of a triangle's second and third vertex
} Hit;

INLINE Ray choose_ray(Mask mask, Ray a, Ray b) {
  return (Ray){choose(mask, a.origin, b.origin), choose(mask, a.direction, b.direction), mask ? a.leaves : b.leaves,
               mask ? a.leaves_instance : b.leaves_instance};
}

// Read as unsigned integers, negative numbers and NaNs come after every distance. So one integer comparison both
// rejects them and orders the rest.
INLINE Mask is_nearer(Float a, Float b) { return as_Uint(a) < as_Uint(b); }
INLINE Float nearer(Float a, Float b) { return as_Float(min_uint(as_Uint(a), as_Uint(b))); }

INLINE void keep_if(Mask found, Hit* hit, Float distance, uint primitive) {
  hit->distance = found ? distance : hit->distance;
  hit->primitive = found ? (Uint)primitive : hit->primitive;
}

// With `any_hit`, only the primitive counts.
INLINE void keep_hits(Hit* hit, Mask lanes, Hit found, bool any_hit) {
  hit->primitive = lanes ? found.primitive : hit->primitive;
  if (any_hit) return;
  hit->distance = lanes ? found.distance : hit->distance;
  hit->instance = lanes ? found.instance : hit->instance;
  hit->u = lanes ? found.u : hit->u, hit->v = lanes ? found.v : hit->v;
}
