// The general shapes as one kind of primitive: each question goes to the type in each lane.
#include "shapes/cylinder.cl"
#include "shapes/disc.cl"

#define IN_LANES_OF(SHAPE, statement)                      \
  {                                                        \
    const Mask lanes = shape->type == (uint)SHAPE_##SHAPE; \
    if (any_lane(lanes)) statement;                        \
  }

OUT_OF_LINE Float shape_distance(const Shape* shape, Ray ray, Mask leaves) {
  Float distance = -1.0f;
#define ASK(SHAPE, name) IN_LANES_OF(SHAPE, distance = lanes ? name##_distance(shape, ray, leaves) : distance)
  GENERAL_SHAPES(ASK)
#undef ASK
  return distance;
}

INLINE ShapePoint choose_point(Mask mask, ShapePoint a, ShapePoint b) {
  return (ShapePoint){choose(mask, a.offset, b.offset), choose(mask, a.normal, b.normal)};
}

OUT_OF_LINE ShapePoint shape_nearest(const Shape* shape, Vec3 offset) {
  ShapePoint point = {offset, shape->axis};
#define ASK(SHAPE, name) IN_LANES_OF(SHAPE, point = choose_point(lanes, name##_nearest(shape, offset), point))
  GENERAL_SHAPES(ASK)
#undef ASK
  return point;
}

INLINE Mapping shape_mapping(const Shape* shape, ShapePoint point) {
  Mapping mapping = {.tangent = shape->across};
#define ASK(SHAPE, name) IN_LANES_OF(SHAPE, mapping = choose_mapping(lanes, name##_mapping(shape, point), mapping))
  GENERAL_SHAPES(ASK)
#undef ASK
  return mapping;
}

INLINE Vec3 shape_sample(const Shape* shape, Vec2 u) {
  Vec3 offset = splat(0.0f);
#define ASK(SHAPE, name) IN_LANES_OF(SHAPE, offset = choose(lanes, name##_sample(shape, u), offset))
  GENERAL_SHAPES(ASK)
#undef ASK
  return offset;
}

INLINE Uint general_index(Uint primitive, Mask lanes) { return index_where(lanes, INDEX_OF(GENERAL, primitive)); }

INLINE Uint general_material(const Scene* scene, Hit hit, Mask lanes) {
  return GATHER_UINT(scene->shapes, general_index(hit.primitive, lanes), material);
}

INLINE Uint general_light(const Scene* scene, Hit hit, Mask lanes) {
  return HAS_SHAPE_LIGHTS ? GATHER_UINT(scene->shapes, general_index(hit.primitive, lanes), light) : (Uint)NO_INDEX;
}

INLINE void place_on_general(const Scene* scene, Surface* surface, Vec3 direction, Mask lanes) {
  const Shape shape = gather_shape(scene->shapes, general_index(surface->hit.primitive, lanes));
  const ShapePoint point = shape_nearest(&shape, sub(surface->position, shape.center));
  const Float magnitude = 2.0f * (sum_of_magnitudes(point.offset) + sum_of_magnitudes(shape.center));
  set_point(surface, add(shape.center, point.offset), point.normal, magnitude,
            general_material(scene, surface->hit, lanes), lanes);
}

INLINE Mapping general_mapping(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  const Shape shape = gather_shape(scene->shapes, general_index(primitive, lanes));
  return shape_mapping(&shape, shape_nearest(&shape, sub(position, shape.center)));
}
