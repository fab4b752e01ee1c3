// Minima and maxima for the walks that take one ray at a time. The built-ins would spend time on NaNs.
#include "math/inline.cl"

INLINE float3 least_of(float3 a, float3 b) { return a < b ? a : b; }
INLINE float3 most_of(float3 a, float3 b) { return a > b ? a : b; }

INLINE float least_component(float3 v) {
  const float xy = v.x < v.y ? v.x : v.y;
  return xy < v.z ? xy : v.z;
}
