// Directions spread evenly within an angle of an axis.
#include "math/vector.cl"

typedef struct {
  Vec3 axis;
  Float height;  // 1 - cos of the angle, which keeps its precision in a narrow cone; 2 is every direction
} Cone;

// The directions in which a sphere is seen.
INLINE Cone cone_of_sphere(Vec3 to_center, Float radius) {
  const Float inverse_distance = inverse_root(maximum(length_squared(to_center), 1e-30f));
  const Float sine_squared = square(radius * inverse_distance);
  const Mask outside = sine_squared < 1.0f;
  return (Cone){choose(outside, scale(to_center, inverse_distance), vec3(0.0f, 0.0f, 1.0f)),
                outside ? divide(sine_squared, 1.0f + safe_root(1.0f - sine_squared)) : (Float)2.0f};
}

INLINE Vec3 sample_cone(Cone cone, Vec2 u) {
  const Float drop = u.x * cone.height, sine = root(drop * (2.0f - drop));
  const Vec2 around = unit_circle(u.y);
  return out_of_basis(basis_about(cone.axis), vec3(sine * around.x, sine * around.y, 1.0f - drop));
}

INLINE Mask cone_contains(Cone cone, Vec3 direction) {
  return (length_squared(sub(direction, cone.axis)) <= 2.0f * cone.height) | (cone.height >= 2.0f);
}

// For a direction that is known to be inside.
INLINE Float cone_density(Cone cone) { return divide(0.5f / PI, cone.height); }

INLINE Float cone_pdf(Cone cone, Vec3 direction) {
  return cone_contains(cone, direction) ? cone_density(cone) : (Float)0.0f;
}
