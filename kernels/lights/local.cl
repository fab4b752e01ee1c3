// Lights that have a position: emitting primitives, and point and spot lights.
#include "lights/group.cl"
#include "lights/light_sample.cl"
#include "lights/shape.cl"
#include "lights/tree.cl"
#include "math/distributions/sphere_cap.cl"
#include "math/distributions/triangle.cl"

#define HAS_AREA_LIGHTS (HAS_SPHERE_LIGHTS || HAS_QUAD_LIGHTS || HAS_SHAPE_LIGHTS || HAS_MESHES)
#define HAS_LOCAL_LIGHTS (HAS_AREA_LIGHTS || HAS_POINT_LIGHTS)

INLINE SphereCap as_sphere_cap(Light light) {
  return sphere_cap(light.offset, light.size, (Cone){light.first, light.spread});
}

INLINE Parallelogram as_parallelogram(Light light) { return (Parallelogram){light.offset, light.first, light.second}; }

INLINE LightSample sample_point_light(Light light) {
  Target target = target_at(light.offset);
  target.pdf = 1.0f;
  const Float falloff = square(saturate(light.spread - dot3(target.direction, light.first) * light.size));
  return (LightSample){target, scale(light.emission, divide(falloff, square(target.distance))), ALL_LANES, NO_INDEX};
}

INLINE LightSample sample_triangle_light(const Scene* scene, Light light, Vec2 u, Mask lanes) {
  LightSample sample = {sample_triangle(as_parallelogram(light), u), light.emission, NO_LANES, light.primitive};
  const Vec3 normal = cross3(light.first, light.second);
  const Mask dark_side = (light.size != 0.0f) & (dot3(normal, light.offset) * light.size >= 0.0f);
  sample.target.pdf = dark_side ? (Float)0.0f : sample.target.pdf;
  if (HAS_LIGHT_GROUPS) {
    // A shadow ray cannot name a triangle in an instance to pass through it, so it stops short.
    const Float cosine = absolute(dot3(unit(cross3(unit(light.first), light.second)), sample.target.direction));
    const Float short_by = minimum(divide(light.error, cosine), 0.5f * sample.target.distance);
    sample.target.distance -= light.part != NO_INDEX ? short_by : (Float)0.0f;
  }

  const Vec2 weights = triangle_weights(u);
  Row pattern = {splat(1.0f), 1.0f};
  FOR_EACH_LANE(lane, lanes & !dark_side & (light.spread > 0.0f)) {
    const MeshPoint point = mesh_point(scene, uint_at(light.primitive, lane), uint_at(light.part, lane),
                                       float_at(weights.x, lane), float_at(weights.y, lane));
    set_row(&pattern, lane, slot_value(scene, point, SLOT_emission) * opacity_at(scene, point));
  }
  sample.radiance = mul(sample.radiance, pattern.xyz);
  return sample;
}

// From `point`, which `from` has hit.
INLINE LightSample sample_local_light(const Scene* scene, Vec3 point, Hit from, Vec2 u, Float extra, Mask lanes) {
  LightChoice choice = {0, 1.0f};
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1) {
    choice = choose_light(scene->light_nodes, point, &u.x, lanes);
    u.x = choice.probability < UNLIKELY_CHOICE ? extra : u.x;
  }
  Light light = light_from(scene, choice.light, point);
  const Mask is_group = lanes & (light.kind == (uint)LIGHT_GROUP);
  if (HAS_LIGHT_GROUPS && any_lane(is_group)) {
    const LightGroup group = light_group_from(scene, index_where(is_group, light.primitive), point);
    Draw draw = {u.x, choice.probability < UNLIKELY_CHOICE ? (Float)1.0f : choice.probability, as_Uint(extra)};
    const LightChoice emitter = descend_emitter_tree(scene->emitter_nodes, group.tree, group.point, &draw, 0, is_group);
    narrow_to_emitter(scene, &group, emitter.light, point, &light, is_group);
    choice.probability *= emitter.probability;
    u.x = draw.u;
  }

  LightSample sample = {.radiance = light.emission, .primitive = light.primitive};
  const Mask to_sphere = light.kind == (uint)LIGHT_SPHERE, to_quad = light.kind == (uint)LIGHT_QUAD;
  const Mask to_triangle = lanes & (light.kind == (uint)LIGHT_TRIANGLE), to_point = light.kind == (uint)LIGHT_POINT;
  if (HAS_SPHERE_LIGHTS && any_lane(to_sphere)) sample.target = sample_sphere_cap(as_sphere_cap(light), u);
  if (HAS_QUAD_LIGHTS && any_lane(to_quad))
    sample.target = choose_target(to_quad, sample_parallelogram(as_parallelogram(light), u), sample.target);
  const Mask to_shape = lanes & (light.kind == (uint)LIGHT_SHAPE);
  if (HAS_SHAPE_LIGHTS && any_lane(to_shape))
    sample.target = choose_target(to_shape, sample_shape_light(scene, light, u, to_shape), sample.target);
  if (HAS_SHAPE_TEXTURES) {
    const Vec3 position = add_scaled(point, sample.target.direction, sample.target.distance);
    sample.radiance = mul(sample.radiance,
                          emission_pattern(scene, light.primitive, position, lanes & (to_sphere | to_quad | to_shape)));
  }
  if (HAS_MESHES && any_lane(to_triangle))
    sample = choose_light_sample(to_triangle, sample_triangle_light(scene, light, u, to_triangle), sample);
  if (HAS_POINT_LIGHTS && any_lane(to_point)) sample = choose_light_sample(to_point, sample_point_light(light), sample);

  sample.target.pdf *= is_left_by(light, from.primitive, from.instance)
                           ? (Float)0.0f
                           : choice.probability * scene->frame->light_probability;
  return sample;
}

// The pdf with which sample_local_light gives the ray's hit, where the outward normal is `normal`.
INLINE Float local_light_pdf(const Scene* scene, Ray ray, Hit hit, Vec3 normal, Mask lanes) {
  const Vec3 point = ray.origin;
  const Uint found = light_of(scene, hit, lanes);
  lanes = found != NO_INDEX;
  Uint index = found;
  LightGroup group;
  Mask in_group = NO_LANES;
  if (HAS_LIGHT_GROUPS) {
    const Uint record = group_of(scene, hit, lanes);
    group = light_group_from(scene, index_where(record != NO_INDEX, record), point);
    in_group = (record != NO_INDEX) & (group.tree.end > 0u);
    index = in_group ? group.light : found;
    lanes &= index != NO_INDEX;
    in_group &= lanes;
  }
  Light light = light_from(scene, index_where(lanes, index), point);
  Float chance_in_group = 1.0f;
  if (HAS_LIGHT_GROUPS && any_lane(in_group)) {
    narrow_to_emitter(scene, &group, found, point, &light, in_group);
    chance_in_group =
        descend_emitter_tree(scene->emitter_nodes, group.tree, group.point, 0, found, in_group).probability;
  }

  const Target target = {ray.direction, hit.distance, 0.0f};
  Float pdf = 0.0f;
  if (HAS_SPHERE_LIGHTS) pdf = sphere_cap_pdf(as_sphere_cap(light), target, normal);
  if (HAS_QUAD_LIGHTS) pdf = light.kind == (uint)LIGHT_QUAD ? parallelogram_pdf(as_parallelogram(light), target) : pdf;
  if (HAS_SHAPE_LIGHTS) pdf = light.kind == (uint)LIGHT_SHAPE ? shape_light_pdf(light, target, normal) : pdf;
  if (HAS_MESHES) pdf = light.kind == (uint)LIGHT_TRIANGLE ? triangle_pdf(as_parallelogram(light), target) : pdf;
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1)
    pdf *= light_choice_probability(scene->light_nodes, point, index, lanes);
  return (lanes & !is_left_by(light, ray.leaves, ray.leaves_instance))
             ? pdf * chance_in_group * scene->frame->light_probability
             : (Float)0.0f;
}
