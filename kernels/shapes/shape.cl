// A general shape in each lane, and what the file of each type provides for it:
//
//   Float      NAME_distance(shape, ray, leaves)  to the first hit ahead; negative or NaN for a miss. In the lanes of
//                                                 `leaves` the ray starts on the shape, and that root does not count.
//   ShapePoint NAME_nearest(shape, offset)        the point of the surface at one that has rounding errors
//   Mapping    NAME_mapping(shape, point)
//   Vec3       NAME_sample(shape, u)              the offset of a point, spread evenly over the area
#include "shapes/surface_point.cl"

// The fields of a ShapeRecord.
typedef struct {
  Vec3 center, axis, across;
  Float radius, extent;
  Uint variant, type;
} Shape;

typedef struct {
  Vec3 offset;  // from the centre
  Vec3 normal;  // outward
} ShapePoint;

INLINE Shape shape_from_rows(Row center, Row axis, Row across, Uint type) {
  return (Shape){center.xyz, axis.xyz, across.xyz, center.w, axis.w, as_Uint(across.w), type};
}

INLINE Shape broadcast_shape(const __global ShapeRecord* record) {
  return shape_from_rows(BROADCAST_ROW(record, 0, center), BROADCAST_ROW(record, 0, axis),
                         BROADCAST_ROW(record, 0, across), record->type);
}

INLINE Shape gather_shape(const __global ShapeRecord* records, Uint index) {
  return shape_from_rows(GATHER_ROW(records, index, center), GATHER_ROW(records, index, axis),
                         GATHER_ROW(records, index, across), GATHER_UINT(records, index, type));
}

// The part of a vector that is at right angles to the axis.
INLINE Vec3 off_axis(const Shape* shape, Vec3 v) { return add_scaled(v, shape->axis, -dot3(v, shape->axis)); }

// A unit vector at right angles to the axis.
INLINE Vec3 round_axis(const Shape* shape, Float turns) {
  const Vec2 around = unit_circle(turns);
  return add_scaled(scale(shape->across, around.x), cross3(shape->axis, shape->across), around.y);
}
