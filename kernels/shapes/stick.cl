// Sticks: open tubes and cones between particles, such as bonds and arrows. Each half has a colour of its own.
#include "shapes/surface_point.cl"

// The fields of a StickRecord that give its shape.
typedef struct {
  Vec3 center, axis;
  Float radius, extent, taper;
} Stick;

INLINE Uint stick_index(Uint primitive, Mask lanes) { return index_where(lanes, INDEX_OF(STICK, primitive)); }

INLINE Stick stick_from_rows(Row center, Row axis, Float taper) {
  return (Stick){center.xyz, axis.xyz, center.w, axis.w, taper};
}

INLINE Stick broadcast_stick(const __global StickRecord* record) {
  return stick_from_rows(BROADCAST_ROW(record, 0, center), BROADCAST_ROW(record, 0, axis), record->taper);
}

INLINE Stick gather_stick(const Scene* scene, Uint index) {
  return stick_from_rows(GATHER_ROW(scene->sticks, index, center), GATHER_ROW(scene->sticks, index, axis),
                         GATHER_ROW(scene->sticks, index, colors).w);
}

// Negative or NaN for a miss. From the ray's point nearest the centre, the cone is a t^2 + 2 b t + c = 0. Its
// discriminant is taken in a form that does not cancel, however thin the stick is.
INLINE Float stick_distance(const Stick* stick, Ray ray, Mask leaves) {
  const Float nearest = dot3(sub(stick->center, ray.origin), ray.direction);
  const Vec3 offset = add_scaled(sub(ray.origin, stick->center), ray.direction, nearest);
  const Float height = dot3(offset, stick->axis), rise = dot3(ray.direction, stick->axis);
  const Vec3 origin = add_scaled(offset, stick->axis, -height);
  const Vec3 direction = add_scaled(ray.direction, stick->axis, -rise);
  const Float radius = stick->radius + stick->taper * height, widening = stick->taper * rise;

  const Float a = length_squared(direction) - square(widening), b = dot3(origin, direction) - radius * widening;
  const Float c = length_squared(origin) - square(radius);
  const Float discriminant = length_squared(add_scaled(scale(direction, radius), origin, -widening)) -
                             length_squared(cross3(origin, direction));
  const Float q = -b - with_sign_of(root(discriminant), b), first = divide(q, a), second = divide(c, q);

  const Mask starts_at_first = absolute(nearest + first) < absolute(nearest + second);
  const Mask has_first = (absolute(height + rise * first) <= stick->extent) & !(leaves & starts_at_first);
  const Mask has_second = (absolute(height + rise * second) <= stick->extent) & !(leaves & !starts_at_first);
  return nearer(has_first ? nearest + first : (Float)(-1.0f), has_second ? nearest + second : (Float)(-1.0f));
}

INLINE Uint stick_material(const Scene* scene, Hit hit, Mask lanes) {
  return GATHER_UINT(scene->sticks, stick_index(hit.primitive, lanes), material);
}

INLINE Uint stick_light(const Scene* scene, Hit hit, Mask lanes) { return NO_INDEX; }

INLINE Vec3 across_stick(const Stick* stick) {
  return unit(
      cross3(stick->axis, choose(absolute(stick->axis.x) < 0.7f, vec3(1.0f, 0.0f, 0.0f), vec3(0.0f, 1.0f, 0.0f))));
}

INLINE void place_on_stick(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Uint index = stick_index(surface->hit.primitive, lanes);
  const Stick stick = gather_stick(scene, index);
  const Vec3 offset = sub(surface->position, stick.center);
  const Float height = dot3(offset, stick.axis);
  const Vec3 outward = unit_or(add_scaled(offset, stick.axis, -height), across_stick(&stick));
  const Vec3 position =
      add_scaled(add_scaled(stick.center, stick.axis, height), outward, stick.radius + stick.taper * height);
  set_point(surface, position, unit(add_scaled(outward, stick.axis, -stick.taper)),
            2.0f * (stick.radius + stick.extent + sum_of_magnitudes(stick.center)),
            stick_material(scene, surface->hit, lanes), lanes);
  const Row colors = GATHER_ROW(scene->sticks, index, colors);
  surface->tint = lanes ? (height < 0.0f ? as_Uint(colors.xyz.x) : as_Uint(colors.xyz.y)) : surface->tint;
}

INLINE Mapping stick_mapping(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  const Stick stick = gather_stick(scene, stick_index(primitive, lanes));
  const Vec3 offset = sub(position, stick.center);
  return wrapped_mapping(offset, stick.axis, across_stick(&stick),
                         0.5f - divide(0.5f * dot3(offset, stick.axis), stick.extent));
}
