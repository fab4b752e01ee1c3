// The part of a ray that lies in a box.
#include "math/vector.cl"

// What stands for an endless ray. It can be multiplied by 0.
#define ENDLESS 1e30f

// Empty unless from < to.
typedef struct {
  Float from, to;
} Span;

INLINE Float finite_reciprocal(Float x) { return with_sign_of(divide(1.0f, maximum(absolute(x), 1e-20f)), x); }

INLINE Vec3 finite_reciprocals(Vec3 v) {
  return vec3(finite_reciprocal(v.x), finite_reciprocal(v.y), finite_reciprocal(v.z));
}

INLINE Span span_in_box(Vec3 origin, Vec3 reciprocals, Triple lower, Triple upper, Float distance) {
  const Vec3 a = mul(sub(broadcast(lower), origin), reciprocals), b = mul(sub(broadcast(upper), origin), reciprocals);
  return (Span){maximum(largest(vec3(minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z))), 0.0f),
                minimum(smallest(vec3(maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z))), distance)};
}
