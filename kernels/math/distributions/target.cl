// What sampling a shape from a point gives.
#include "math/vector.cl"

typedef struct {
  Vec3 direction;
  Float distance;
  Float pdf;  // over solid angle; 0 where the sample is of no use
} Target;

// Aims along `offset`, and leaves the pdf to the caller.
INLINE Target target_at(Vec3 offset) {
  const Float distance_squared = length_squared(offset), inverse_distance = inverse_root(distance_squared);
  return (Target){scale(offset, inverse_distance), distance_squared * inverse_distance, 0.0f};
}

INLINE Target choose_target(Mask mask, Target a, Target b) {
  return (Target){choose(mask, a.direction, b.direction), mask ? a.distance : b.distance, mask ? a.pdf : b.pdf};
}
