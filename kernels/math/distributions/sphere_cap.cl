// Directions from a point to the part of a sphere that can be reached, which is a cap of it or all of it.
// A small cap is sampled by area. Otherwise the sphere's cone wastes less, and samples off the cap are dropped.
#include "math/distributions/cone.cl"
#include "math/distributions/target.cl"

typedef struct {
  Vec3 to_center;
  Float radius;
  Cone cap;   // of normals
  Cone view;  // of directions
  Mask outside, by_area;
} SphereCap;

INLINE SphereCap sphere_cap(Vec3 to_center, Float radius, Cone cap) {
  const Cone view = cone_of_sphere(to_center, radius);
  const Mask outside = view.height < 2.0f;
  // The side that faces the point is a cap too, of height 1 - radius / distance.
  const Float facing_height = outside ? 1.0f - radius * inverse_root(length_squared(to_center)) : (Float)1.0f;
  return (SphereCap){to_center, radius, cap, view, outside, cap.height < 0.5f * facing_height};
}

// For the sphere's point with this outward normal, which the target aims at.
INLINE Float sphere_cap_pdf(SphereCap sphere, Target target, Vec3 normal) {
  const Float cosine = dot3(normal, target.direction), facing = sphere.outside ? -cosine : cosine;
  const Float area_pdf =
      divide(square(target.distance) * (0.5f / PI), square(sphere.radius) * sphere.cap.height * facing);
  const Float pdf = sphere.by_area ? (facing > 0.0f ? area_pdf : (Float)0.0f) : cone_density(sphere.view);
  return cone_contains(sphere.cap, normal) ? pdf : (Float)0.0f;
}

INLINE Target sample_sphere_cap(SphereCap sphere, Vec2 u) {
  const Cone cone = {choose(sphere.by_area, sphere.cap.axis, sphere.view.axis),
                     sphere.by_area ? sphere.cap.height : sphere.view.height};
  const Vec3 sampled = sample_cone(cone, u);

  // As a normal, the sample gives the point at once. As a direction, it has to meet the sphere.
  Target target = target_at(add_scaled(sphere.to_center, sampled, sphere.radius));
  Vec3 normal = sampled;
  if (any_lane(!sphere.by_area)) {
    const Float middle = dot3(sphere.to_center, sampled);
    const Vec3 nearest = add_scaled(negate(sphere.to_center), sampled, middle);
    const Float half_chord = safe_root(square(sphere.radius) - length_squared(nearest));
    const Float beyond = sphere.outside ? -half_chord : half_chord;
    target = choose_target(sphere.by_area, target, (Target){sampled, middle + beyond, 0.0f});
    normal = choose(sphere.by_area, normal, scale(add_scaled(nearest, sampled, beyond), divide(1.0f, sphere.radius)));
  }
  target.pdf = sphere_cap_pdf(sphere, target, normal);
  return target;
}
