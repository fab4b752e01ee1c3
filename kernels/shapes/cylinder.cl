// Cylinders. The extent is half the length of the straight part, and the variant is a CylinderVariant.
#include "shapes/shape.cl"
#include "shapes/sphere.cl"

INLINE Mask has_ends(const Shape* cylinder, uint ends) { return cylinder->variant == ends; }

// The point of the straight part's axis that is level with this height, or else its nearer end.
INLINE Vec3 on_spine(const Shape* cylinder, Float height) {
  return scale(cylinder->axis, minimum(maximum(height, -cylinder->extent), cylinder->extent));
}

// More than rounding can move a distance to it.
INLINE Float cylinder_slack(const Shape* cylinder) {
  return 16.0f * ULP * (cylinder->radius + cylinder->extent + sum_of_magnitudes(cylinder->center));
}

// Keeps a point on one face so far from the rim that a ray from there cannot miss the other.
INLINE Float short_of_rim(const Shape* cylinder, Float rim) {
  return maximum(rim - 4.0f * cylinder_slack(cylinder), 0.9f * rim);
}

// Where the ray meets the endless tube beyond an end, it can only meet the ball on that end. `side` is -1 to enter.
INLINE Float on_round_end(const Shape* cylinder, Ray from_center, Float on_tube, Float height, float side) {
  const Chord chord = sphere_chord(from_center, on_spine(cylinder, height), cylinder->radius);
  return absolute(height) <= cylinder->extent ? on_tube : chord.middle + side * root(chord.half_chord_squared);
}

// Where the ray's line enters and leaves the endless tube is measured from its closest approach, as for a sphere.
INLINE Float cylinder_distance(const Shape* cylinder, Ray ray, Mask leaves) {
  ray.origin = sub(ray.origin, cylinder->center);
  const Vec3 origin = off_axis(cylinder, ray.origin), direction = off_axis(cylinder, ray.direction);
  const Float per_square = divide(1.0f, maximum(length_squared(direction), 1e-24f));
  const Float middle = -dot3(origin, direction) * per_square;
  const Float half_chord =
      root((square(cylinder->radius) - length_squared(add_scaled(origin, direction, middle))) * per_square);
  const Mask meets_tube = half_chord >= 0.0f;
  if (!any_lane(meets_tube)) return -1.0f;

  const Float height = dot3(ray.origin, cylinder->axis), rise = dot3(ray.direction, cylinder->axis);
  Float enter = middle - half_chord, exit = middle + half_chord;
  const Float enter_height = height + rise * enter, exit_height = height + rise * exit;
  const Float open_enter = (!leaves & (absolute(enter_height) <= cylinder->extent)) ? enter : (Float)(-1.0f);
  const Float open_exit =
      ((!leaves | (middle > 0.0f)) & (absolute(exit_height) <= cylinder->extent)) ? exit : (Float)(-1.0f);

  // With ends it is convex, so the line is inside it for one stretch.
  const Mask is_round = has_ends(cylinder, ENDS_ROUND), is_capped = has_ends(cylinder, ENDS_CAPPED);
  if (any_lane(is_round)) {
    enter = is_round ? on_round_end(cylinder, ray, enter, enter_height, -1.0f) : enter;
    exit = is_round ? on_round_end(cylinder, ray, exit, exit_height, 1.0f) : exit;
  }
  const Float per_rise = divide(1.0f, maximum(absolute(rise), 1e-24f)), ahead = -height * with_sign_of(1.0f, rise);
  enter = is_capped ? maximum(enter, (ahead - cylinder->extent) * per_rise) : enter;
  exit = is_capped ? minimum(exit, (ahead + cylinder->extent) * per_rise) : exit;
  const Mask heads_inside = (enter + exit > 0.0f) | (exit > cylinder_slack(cylinder));
  const Float closed = leaves ? (heads_inside ? exit : (Float)(-1.0f)) : nearer(enter, exit);

  const Mask is_open = has_ends(cylinder, ENDS_OPEN);
  return (meets_tube & (is_open | (enter <= exit))) ? (is_open ? nearer(open_enter, open_exit) : closed)
                                                    : (Float)(-1.0f);
}

INLINE ShapePoint cylinder_nearest(const Shape* cylinder, Vec3 offset) {
  const Float height = dot3(offset, cylinder->axis);
  // Twice, since in a long cylinder the height's rounding would tilt the normal.
  const Vec3 outward = off_axis(cylinder, off_axis(cylinder, offset)), spine = on_spine(cylinder, height);
  const Mask on_ball = has_ends(cylinder, ENDS_ROUND) & (absolute(height) > cylinder->extent);
  const Vec3 normal = unit_or(choose(on_ball, sub(offset, spine), outward), cylinder->across);

  const Float from_axis = root(length_squared(outward));
  const Mask is_capped = has_ends(cylinder, ENDS_CAPPED);
  const Mask on_cap = is_capped & (cylinder->extent - absolute(height) < cylinder->radius - from_axis);
  const Vec3 cap_normal = scale(cylinder->axis, with_sign_of(1.0f, height));
  const Vec3 on_disc =
      scale(outward, minimum(divide(short_of_rim(cylinder, cylinder->radius), maximum(from_axis, 1e-30f)), 1.0f));
  const Vec3 level =
      choose(is_capped, scale(cap_normal, minimum(absolute(height), short_of_rim(cylinder, cylinder->extent))), spine);
  return (ShapePoint){
      choose(on_cap, add_scaled(on_disc, cap_normal, cylinder->extent), add_scaled(level, normal, cylinder->radius)),
      choose(on_cap, cap_normal, normal)};
}

// Half the length of what is not flat.
INLINE Float cylinder_reach(const Shape* cylinder) {
  return cylinder->extent + (has_ends(cylinder, ENDS_ROUND) ? cylinder->radius : (Float)0.0f);
}

// A texture is wrapped round it with its top toward `to`, and lies on a cap as on a disc.
INLINE Mapping cylinder_mapping(const Shape* cylinder, ShapePoint point) {
  const Float v = 0.5f - divide(0.5f * dot3(point.offset, cylinder->axis), cylinder_reach(cylinder));
  const Mask on_cap = has_ends(cylinder, ENDS_CAPPED) & (absolute(dot3(point.normal, cylinder->axis)) > 0.5f);
  return choose_mapping(on_cap, flat_mapping(point.offset, point.normal, cylinder->across, cylinder->radius),
                        wrapped_mapping(point.offset, cylinder->axis, cylinder->across, v));
}

// A slice of a ball has the area of an equally thick slice of the tube round it, and a cap that of half a radius of
// tube.
INLINE Vec3 cylinder_sample(const Shape* cylinder, Vec2 u) {
  const Float radius = cylinder->radius;
  const Mask is_capped = has_ends(cylinder, ENDS_CAPPED);
  const Float along = (2.0f * u.x - 1.0f) * (cylinder_reach(cylinder) + (is_capped ? 0.5f * radius : (Float)0.0f));
  const Float beyond = maximum(absolute(along) - cylinder->extent, 0.0f);
  const Float from_axis = safe_root(square(radius) - beyond * (is_capped ? 2.0f * radius : beyond));
  const Vec3 level = choose(is_capped, on_spine(cylinder, along), scale(cylinder->axis, along));
  return add_scaled(level, round_axis(cylinder, u.y), from_axis);
}
