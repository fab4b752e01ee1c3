// Discs. The axis is the normal, and the plane is where axis.p = extent.
#include "shapes/shape.cl"

// It is worked out as a quad's is, and then shortened a little, so that a disc shows where it lies flush with one.
INLINE Float disc_distance(const Shape* disc, Ray ray, Mask leaves) {
  const Float distance = divide(dot_plus(disc->axis, ray.origin, -disc->extent), -dot3(disc->axis, ray.direction));
  const Vec3 offset = add_scaled(sub(ray.origin, disc->center), ray.direction, distance);
  return ((length_squared(offset) <= square(disc->radius)) & !leaves) ? distance * (1.0f - 8.0f * ULP) : (Float)(-1.0f);
}

INLINE ShapePoint disc_nearest(const Shape* disc, Vec3 offset) {
  return (ShapePoint){off_axis(disc, offset), disc->axis};
}

INLINE Mapping disc_mapping(const Shape* disc, ShapePoint point) {
  return flat_mapping(point.offset, disc->axis, disc->across, disc->radius);
}

INLINE Vec3 disc_sample(const Shape* disc, Vec2 u) { return scale(round_axis(disc, u.y), disc->radius * root(u.x)); }
