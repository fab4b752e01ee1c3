// General shapes as lights, and the textures of all lights that are not triangles.
#include "lights/light.cl"
#include "math/distributions/target.cl"
#include "shapes/surface.cl"

// For a target on the light, where the normal is `normal`.
INLINE Float shape_light_pdf(Light light, Target target, Vec3 normal) {
  const Float projected_area = light.size * absolute(dot3(normal, target.direction));
  return projected_area > 0.0f ? divide(square(target.distance), projected_area) : (Float)0.0f;
}

// A shadow ray passes through the light that it aims at, so this drops the points that the shape itself hides.
INLINE Target sample_shape_light(const Scene* scene, Light light, Vec2 u, Mask lanes) {
  const Shape shape = gather_shape(scene->shapes, general_index(light.primitive, lanes));
  const ShapePoint point = shape_nearest(&shape, shape_sample(&shape, u));
  Target target = target_at(add(light.offset, point.offset));
  const Ray back = {add(shape.center, point.offset), negate(target.direction), NO_INDEX, NO_INDEX};
  const Mask hidden = is_nearer(shape_distance(&shape, back, ALL_LANES), target.distance);
  target.pdf = hidden ? (Float)0.0f : shape_light_pdf(light, target, point.normal);
  return target;
}

// White where the emission has no texture. Voxels have one only by a material that replaces their whole palette, so any
// entry of that will do.
INLINE Vec3 emission_pattern(const Scene* scene, Uint primitive, Vec3 position, Mask lanes) {
  Row pattern = {splat(1.0f), 1.0f};
  if (!any_lane(lanes)) return pattern.xyz;
  const Uint material = material_of(scene, (Hit){.primitive = primitive, .instance = NO_INDEX}, lanes);
  lanes &= has_flag(GATHER_UINT(scene->materials, material, flags), MATERIAL_EMISSION_TEXTURE);
  if (!any_lane(lanes)) return pattern.xyz;
  const Vec2 uv = mapping_at(scene, primitive, position, lanes).uv;
  FOR_EACH_LANE(lane, lanes) {
    const float4 uvs = (float2)(float_at(uv.x, lane), float_at(uv.y, lane)).xyxy;
    set_row(&pattern, lane,
            slot_value(scene, (MeshPoint){scene->materials + uint_at(material, lane), uvs, 1.0f}, SLOT_emission));
  }
  return pattern.xyz;
}
