// General shapes as lights, and the textures and alpha of all lights that are not triangles.
#include "lights/light.cl"
#include "math/distributions/target.cl"
#include "shapes/shape_texture.cl"

// For a target on the light, where the normal is `normal`.
INLINE Float shape_light_pdf(Light light, Target target, Vec3 normal) {
  const Float projected_area = light.size * absolute(dot3(normal, target.direction));
  return projected_area > 0.0f ? divide(square(target.distance), projected_area) : (Float)0.0f;
}

// Whether the shape lies before a target that is on it, at `position`.
INLINE Mask hides_itself(const Shape* shape, Vec3 position, Target target) {
  const Ray back = {position, negate(target.direction), NO_INDEX, NO_INDEX};
  return is_nearer(shape_distance(shape, back, ALL_LANES), target.distance);
}

// A shadow ray passes through the light that it aims at, so this drops the points that the shape itself hides.
INLINE Target sample_shape_light(const Scene* scene, Light light, Vec2 u, Mask lanes) {
  const Shape shape = gather_shape(scene->shapes, general_index(light.primitive, lanes));
  const ShapePoint point = shape_nearest(&shape, shape_sample(&shape, u));
  Target target = target_at(add(light.offset, point.offset));
  const Mask dropped = hides_itself(&shape, add(shape.center, point.offset), target) |
                       shows_dark_side(light, dot3(point.normal, target.direction) < 0.0f);
  target.pdf = dropped ? (Float)0.0f : shape_light_pdf(light, target, point.normal);
  return target;
}

// The emission's texture times the opacity, and white in the other lanes. Voxels have a texture only by a material that
// replaces their whole palette, so any entry of that will do. They have no holes.
INLINE Vec3 emission_pattern(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  Row pattern = {splat(1.0f), 1.0f};
  if (!any_lane(lanes)) return pattern.xyz;
  const ShapeTexturing texturing = shape_texturing(scene, primitive, position, lanes);
  FOR_EACH_LANE(lane, lanes) {
    const MeshPoint point = textured_point(scene, &texturing, lane);
    const float opacity =
        HAS_SHAPE_CUTOUTS && !IS_KIND(VOXEL, uint_at(primitive, lane)) ? opacity_at(scene, point) : 1.0f;
    set_row(&pattern, lane, slot_value(scene, point, SLOT_emission) * opacity);
  }
  return pattern.xyz;
}
