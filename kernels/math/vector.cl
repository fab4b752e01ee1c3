// Three-vectors over lanes, for points, directions and colours.
#include "math/functions.cl"

typedef struct {
  Float x, y, z;
} Vec3;

INLINE Vec3 vec3(Float x, Float y, Float z) { return (Vec3){x, y, z}; }
INLINE Vec3 splat(Float x) { return vec3(x, x, x); }
INLINE Vec3 broadcast(Triple t) { return vec3(t.x, t.y, t.z); }

INLINE float3 vector_at(Vec3 v, uint lane) {
  return (float3)(float_at(v.x, lane), float_at(v.y, lane), float_at(v.z, lane));
}

INLINE Vec3 add(Vec3 a, Vec3 b) { return vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
INLINE Vec3 sub(Vec3 a, Vec3 b) { return vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
INLINE Vec3 mul(Vec3 a, Vec3 b) { return vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
INLINE Vec3 scale(Vec3 a, Float s) { return vec3(a.x * s, a.y * s, a.z * s); }
INLINE Vec3 negate(Vec3 a) { return vec3(-a.x, -a.y, -a.z); }
// a + b s
INLINE Vec3 add_scaled(Vec3 a, Vec3 b, Float s) { return vec3(b.x * s + a.x, b.y * s + a.y, b.z * s + a.z); }
INLINE Vec3 lerp3(Vec3 a, Vec3 b, Float t) { return add_scaled(a, sub(b, a), t); }
INLINE Vec3 choose(Mask mask, Vec3 a, Vec3 b) { return vec3(mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z); }

INLINE Float dot3(Vec3 a, Vec3 b) { return a.z * b.z + (a.y * b.y + a.x * b.x); }
// a.b + c, in three fused steps
INLINE Float dot_plus(Vec3 a, Vec3 b, Float c) { return a.z * b.z + (a.y * b.y + (a.x * b.x + c)); }
INLINE Vec3 cross3(Vec3 a, Vec3 b) { return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x); }
INLINE Float length_squared(Vec3 a) { return dot3(a, a); }
INLINE Vec3 unit(Vec3 a) { return scale(a, inverse_root(length_squared(a))); }
INLINE Vec3 unit_or(Vec3 a, Vec3 fallback) { return choose(length_squared(a) > 1e-36f, unit(a), fallback); }
INLINE Vec3 magnitudes(Vec3 a) { return vec3(absolute(a.x), absolute(a.y), absolute(a.z)); }
INLINE Vec3 saturate3(Vec3 a) { return vec3(saturate(a.x), saturate(a.y), saturate(a.z)); }
INLINE Float largest(Vec3 a) { return maximum(a.x, maximum(a.y, a.z)); }
INLINE Float smallest(Vec3 a) { return minimum(a.x, minimum(a.y, a.z)); }
INLINE Mask is_black(Vec3 a) { return (a.x == 0.0f) & (a.y == 0.0f) & (a.z == 0.0f); }
INLINE Float average(Vec3 a) { return (a.x + a.y + a.z) * (1.0f / 3); }
INLINE Float sum_of_magnitudes(Vec3 a) { return absolute(a.x) + absolute(a.y) + absolute(a.z); }

// Both point away from the surface.
INLINE Vec3 reflect(Vec3 direction, Vec3 normal) {
  return add_scaled(negate(direction), normal, 2.0f * dot3(direction, normal));
}

typedef struct {
  Vec3 x, y, z;
} Basis;

INLINE Vec3 to_local(Basis basis, Vec3 v) { return vec3(dot3(v, basis.x), dot3(v, basis.y), dot3(v, basis.z)); }
INLINE Vec3 to_world(Basis basis, Vec3 v) {
  return add_scaled(add_scaled(scale(basis.x, v.x), basis.y, v.y), basis.z, v.z);
}

// A right-handed orthonormal basis about a unit vector, without a branch (Duff et al. 2017). Its x and y are never
// formed: applying it as the reflection that it is takes half the steps and half the registers.
typedef struct {
  Vec3 z;
  Float sign, factor;
} AxisBasis;

INLINE AxisBasis basis_about(Vec3 z) {
  const Float sign = with_sign_of(1.0f, z.z);
  return (AxisBasis){z, sign, divide(-1.0f, sign + z.z)};
}

INLINE Vec3 into_basis(AxisBasis basis, Vec3 v) {
  const Float across = basis.z.x * v.x + basis.z.y * v.y, shift = basis.factor * across - v.z;
  return vec3(v.x + basis.sign * basis.z.x * shift, basis.sign * v.y + basis.z.y * shift, across + basis.z.z * v.z);
}

INLINE Vec3 out_of_basis(AxisBasis basis, Vec3 v) {
  const Float across = basis.sign * basis.z.x * v.x + basis.z.y * v.y, shift = basis.factor * across + v.z;
  return vec3(v.x + basis.z.x * shift, basis.sign * v.y + basis.z.y * shift, basis.z.z * v.z - across);
}
