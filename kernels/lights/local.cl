// Lights that have a position: emitting primitives, and point and spot lights.
#include "lights/glow_tree.cl"
#include "lights/group.cl"
#include "lights/light_sample.cl"
#include "lights/point.cl"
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

INLINE Target sample_sphere_light(Light light, Vec2 u) {
  const SphereCap sphere = as_sphere_cap(light);
  Target target = sample_sphere_cap(sphere, u);
  target.pdf = shows_dark_side(light, sphere.outside) ? (Float)0.0f : target.pdf;
  return target;
}

// For a quad or a triangle.
INLINE Mask faces_away(Light light) {
  return shows_dark_side(light, dot3(cross3(light.first, light.second), light.offset) * light.size < 0.0f);
}

INLINE Target sample_quad_light(Light light, Vec2 u) {
  Target target = sample_parallelogram(as_parallelogram(light), u);
  target.pdf = faces_away(light) ? (Float)0.0f : target.pdf;
  return target;
}

// The emission's texture times the opacity, at the point that `u` samples. White in the other lanes.
INLINE Vec3 triangle_pattern(const Scene* scene, Light light, Vec2 u, Mask lanes) {
  const Vec2 weights = triangle_weights(u);
  Row pattern = {splat(1.0f), 1.0f};
  FOR_EACH_LANE(lane, lanes) {
    const MeshPoint point = mesh_point(scene, uint_at(light.primitive, lane), uint_at(light.part, lane),
                                       float_at(weights.x, lane), float_at(weights.y, lane));
    set_row(&pattern, lane, slot_value(scene, point, SLOT_emission) * opacity_at(scene, point));
  }
  return pattern.xyz;
}

INLINE LightSample sample_triangle_light(const Scene* scene, Light light, Vec2 u, Mask lanes) {
  LightSample sample = {sample_triangle(as_parallelogram(light), u), light.emission, NO_LANES, light.primitive};
  const Mask dark_side = faces_away(light);
  sample.target.pdf = dark_side ? (Float)0.0f : sample.target.pdf;
  if (HAS_LIGHT_GROUPS) {
    // A shadow ray cannot name a triangle in an instance to pass through it, so it stops short.
    const Float cosine = absolute(dot3(unit(cross3(unit(light.first), light.second)), sample.target.direction));
    const Float short_by = minimum(divide(light.error, cosine), 0.5f * sample.target.distance);
    sample.target.distance -= light.part != NO_INDEX ? short_by : (Float)0.0f;
  }
  const Mask is_patterned = lanes & !dark_side & has_flag(light.traits, LIGHT_PATTERNED);
  sample.radiance = mul(sample.radiance, triangle_pattern(scene, light, u, is_patterned));
  return sample;
}

INLINE const __global FacingRecord* light_facings(const Scene* scene) {
  return (HAS_QUAD_LIGHTS || HAS_SHAPE_LIGHTS || HAS_MESHES) && scene->frame->has_light_facings ? scene->light_facings
                                                                                                : 0;
}

INLINE Mask has_glow_tree(Light light) {
  return HAS_TEXTURES ? (light_detail(light) != NO_INDEX) & !is_light_of_kind(light, LIGHT_POINT) : NO_LANES;
}

// From `point`, which `from` has hit.
INLINE LightSample sample_local_light(const Scene* scene, Vec3 point, Hit from, Vec2 u, Float extra, Mask lanes) {
  LightChoice choice = {0, 1.0f};
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1) {
    choice = descend_light_tree(scene->light_nodes, light_facings(scene), point, &u.x, 0, lanes);
    u.x = choice.probability < UNLIKELY_CHOICE ? extra : u.x;
  }
  Light light = light_from(scene, choice.light, point);
  const Mask is_group = lanes & is_light_of_kind(light, LIGHT_GROUP);
  if (HAS_LIGHT_GROUPS && any_lane(is_group)) {
    const LightGroup group = light_group_from(scene, index_where(is_group, light.primitive), point);
    Draw draw = {u.x, choice.probability < UNLIKELY_CHOICE ? (Float)1.0f : choice.probability, as_Uint(extra)};
    const LightChoice emitter = descend_emitter_tree(scene->emitter_nodes, group.tree, group.point, &draw, 0, is_group);
    narrow_to_emitter(scene, &group, emitter.light, point, &light, is_group);
    choice.probability *= emitter.probability;
    u.x = draw.u;
  }
  const Mask is_uneven = lanes & has_glow_tree(light);
  if (any_lane(is_uneven))
    choice.probability *= descend_glow_tree(scene->glow_nodes, light_detail(light), &u, true, is_uneven);

  LightSample sample = {.radiance = light.emission, .primitive = light.primitive};
  const Mask to_sphere = is_light_of_kind(light, LIGHT_SPHERE), to_quad = is_light_of_kind(light, LIGHT_QUAD);
  const Mask to_triangle = lanes & is_light_of_kind(light, LIGHT_TRIANGLE),
             to_point = is_light_of_kind(light, LIGHT_POINT);
  if (HAS_SPHERE_LIGHTS && any_lane(to_sphere)) sample.target = sample_sphere_light(light, u);
  if (HAS_QUAD_LIGHTS && any_lane(to_quad))
    sample.target = choose_target(to_quad, sample_quad_light(light, u), sample.target);
  const Mask to_shape = lanes & is_light_of_kind(light, LIGHT_SHAPE);
  if (HAS_SHAPE_LIGHTS && any_lane(to_shape))
    sample.target = choose_target(to_shape, sample_shape_light(scene, light, u, to_shape), sample.target);
  if (HAS_SHAPE_TEXTURES || HAS_SHAPE_CUTOUTS) {
    const Mask patterned = lanes & !to_triangle & has_flag(light.traits, LIGHT_PATTERNED) & (sample.target.pdf > 0.0f);
    const Vec3 position = add_scaled(point, sample.target.direction, sample.target.distance);
    sample.radiance = mul(sample.radiance, emission_pattern(scene, light.primitive, position, patterned));
  }
  if (HAS_MESHES && any_lane(to_triangle))
    sample = choose_light_sample(to_triangle, sample_triangle_light(scene, light, u, to_triangle), sample);
  if (HAS_POINT_LIGHTS && any_lane(to_point))
    sample = choose_light_sample(to_point, sample_point_light(scene, light, lanes & to_point), sample);

  sample.target.pdf *= is_left_by(light, from.primitive, from.instance)
                           ? (Float)0.0f
                           : choice.probability * scene->frame->light_probability;
  sample.number = (to_sphere & (length_squared(light.offset) < square(light.size))) ? (Uint)NO_INDEX : choice.light;
  return sample;
}

// The LightSample::number of the light that a ray has hit.
INLINE Uint light_number_at(const Scene* scene, const Surface* surface, Mask lanes) {
  const Hit hit = surface->hit;
  Uint number = light_of(scene, hit, lanes);
  if (HAS_LIGHT_GROUPS) {
    const Uint record = group_of(scene, hit, number != NO_INDEX);
    const LightGroup group = light_group_from(scene, index_where(record != NO_INDEX, record), surface->position);
    number = ((record != NO_INDEX) & (group.tree.end > 0u)) ? group.light : number;
  }
  return (!surface->outside & (is_sphere(hit.primitive) | is_particle(hit.primitive))) ? (Uint)NO_INDEX : number;
}

// The density of the light's glow tree where the ray has hit it.
INLINE Float glow_density(const Scene* scene, Light light, Ray ray, Hit hit, Mask lanes) {
  Vec2 u = triangle_numbers((Vec2){hit.u, hit.v});
  if (HAS_QUAD_LIGHTS && HAS_SHAPE_TEXTURES) {
    const Mask on_quad = lanes & is_quad(hit.primitive);
    const Vec2 uv = quad_mapping(scene, hit.primitive, add_scaled(ray.origin, ray.direction, hit.distance), on_quad).uv;
    u = (Vec2){on_quad ? uv.x : u.x, on_quad ? 1.0f - uv.y : u.y};
  }
  return descend_glow_tree(scene->glow_nodes, light_detail(light), &u, false, lanes);
}

// Whether the ray has hit the light's far side through a hole. No sample aims there.
INLINE Mask is_behind_itself(const Scene* scene, Light light, Ray ray, Target target, Vec3 normal, Mask lanes) {
  Mask behind =
      is_light_of_kind(light, LIGHT_SPHERE) & as_sphere_cap(light).outside & (dot3(normal, ray.direction) > 0.0f);
  lanes &= is_light_of_kind(light, LIGHT_SHAPE);
  if (HAS_SHAPE_LIGHTS && any_lane(lanes)) {
    const Shape shape = gather_shape(scene->shapes, general_index(light.primitive, lanes));
    behind |= lanes & hides_itself(&shape, add_scaled(ray.origin, ray.direction, target.distance), target);
  }
  return behind;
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
  if (HAS_QUAD_LIGHTS)
    pdf = is_light_of_kind(light, LIGHT_QUAD) ? parallelogram_pdf(as_parallelogram(light), target) : pdf;
  if (HAS_SHAPE_LIGHTS) pdf = is_light_of_kind(light, LIGHT_SHAPE) ? shape_light_pdf(light, target, normal) : pdf;
  if (HAS_MESHES) pdf = is_light_of_kind(light, LIGHT_TRIANGLE) ? triangle_pdf(as_parallelogram(light), target) : pdf;
  const Mask is_uneven = lanes & has_glow_tree(light);
  if (any_lane(is_uneven)) pdf *= glow_density(scene, light, ray, hit, is_uneven);
  if (HAS_SHAPE_CUTOUTS) lanes &= !is_behind_itself(scene, light, ray, target, normal, lanes);
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1)
    pdf *= descend_light_tree(scene->light_nodes, light_facings(scene), point, 0, index, lanes).probability;
  return (lanes & !is_left_by(light, ray.leaves, ray.leaves_instance))
             ? pdf * chance_in_group * scene->frame->light_probability
             : (Float)0.0f;
}
