// Directions from a point to a triangle, spread evenly over its area. It is given as the parallelogram that it halves.
#include "math/distributions/parallelogram.cl"

// The weights of the two edges. This map keeps stratified points apart (Heitz 2019).
INLINE Vec2 triangle_weights(Vec2 u) {
  const Float half_least = 0.5f * minimum(u.x, u.y);
  return (Vec2){u.x - half_least, u.y - half_least};
}

// Its inverse.
INLINE Vec2 triangle_numbers(Vec2 weights) {
  const Float least = minimum(weights.x, weights.y);
  return (Vec2){weights.x + least, weights.y + least};
}

INLINE Float triangle_pdf(Parallelogram shape, Target target) { return 2.0f * parallelogram_pdf(shape, target); }

INLINE Target sample_triangle(Parallelogram shape, Vec2 u) {
  Target target = sample_parallelogram(shape, triangle_weights(u));
  target.pdf *= 2.0f;
  return target;
}
