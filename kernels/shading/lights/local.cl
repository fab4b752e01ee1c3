// Lights that have a position: emitting primitives, and point and spot lights.
#include "shading/distributions/sphere_cap.cl"
#include "shading/distributions/triangle.cl"
#include "shading/lights/light_sample.cl"
#include "shading/lights/tree.cl"
#include "shading/textures.cl"

#define HAS_AREA_LIGHTS (HAS_SPHERE_LIGHTS || HAS_QUAD_LIGHTS || HAS_MESHES)
#define HAS_LOCAL_LIGHTS (HAS_AREA_LIGHTS || HAS_POINT_LIGHTS)

// A LightRecord in each lane, seen from a point.
typedef struct {
  Vec3 offset, first, second, emission;
  Float size, spread;
  Uint kind, primitive;
} Light;

INLINE Light light_from(const Scene* scene, Uint index, Vec3 point) {
  if (!HAS_LIGHT_TREE) index = 0;  // which turns the gathers into broadcasts
  const Row position = GATHER_ROW(scene->lights, index, position), first = GATHER_ROW(scene->lights, index, first);
  const Row second = GATHER_ROW(scene->lights, index, second), emission = GATHER_ROW(scene->lights, index, emission);
  return (Light){sub(position.xyz, point), first.xyz,          second.xyz, emission.xyz, first.w, second.w,
                 as_Uint(position.w),      as_Uint(emission.w)};
}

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
  const Mask dark_side = (light.size > 0.0f) & (dot3(cross3(light.first, light.second), light.offset) >= 0.0f);
  sample.target.pdf = dark_side ? (Float)0.0f : sample.target.pdf;

  const Vec2 weights = triangle_weights(u);
  Row pattern = {splat(1.0f), 1.0f};
  FOR_EACH_LANE(lane, lanes & !dark_side & (light.spread > 0.0f)) {
    const MeshPoint point = mesh_point(scene, uint_at(light.primitive, lane), NO_INDEX, float_at(weights.x, lane),
                                       float_at(weights.y, lane));
    set_row(&pattern, lane, slot_value(scene, point.material, SLOT_EMISSION, point.uvs) * opacity_at(scene, point));
  }
  sample.radiance = mul(sample.radiance, pattern.xyz);
  return sample;
}

// From `point` on the primitive `from`, which never samples itself.
INLINE LightSample sample_local_light(const Scene* scene, Vec3 point, Uint from, Vec2 u, Float extra, Mask lanes) {
  LightChoice choice = {0, 1.0f};
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1) {
    choice = choose_light(scene->light_nodes, point, &u.x, lanes);
    u.x = choice.probability < 0x1p-10f ? extra : u.x;  // an unlikely choice has used up the number's bits
  }
  const Light light = light_from(scene, choice.light, point);

  LightSample sample = {.radiance = light.emission, .primitive = light.primitive};
  const Mask is_sphere = light.kind == (uint)LIGHT_SPHERE, is_quad = light.kind == (uint)LIGHT_QUAD;
  const Mask is_triangle = lanes & (light.kind == (uint)LIGHT_TRIANGLE), is_point = light.kind == (uint)LIGHT_POINT;
  if (HAS_SPHERE_LIGHTS && any_lane(is_sphere)) sample.target = sample_sphere_cap(as_sphere_cap(light), u);
  if (HAS_QUAD_LIGHTS && any_lane(is_quad))
    sample.target = choose_target(is_quad, sample_parallelogram(as_parallelogram(light), u), sample.target);
  if (HAS_MESHES && any_lane(is_triangle))
    sample = choose_light_sample(is_triangle, sample_triangle_light(scene, light, u, is_triangle), sample);
  if (HAS_POINT_LIGHTS && any_lane(is_point)) sample = choose_light_sample(is_point, sample_point_light(light), sample);

  sample.target.pdf *= light.primitive == from ? (Float)0.0f : choice.probability * scene->frame->light_probability;
  return sample;
}

// The pdf with which sample_local_light gives this target on light `index`, whose outward normal there is `normal`.
INLINE Float local_light_pdf(const Scene* scene, Vec3 point, Uint from, Uint index, Target target, Vec3 normal,
                             Mask lanes) {
  const Light light = light_from(scene, index_where(lanes, index), point);
  Float pdf = 0.0f;
  if (HAS_SPHERE_LIGHTS) pdf = sphere_cap_pdf(as_sphere_cap(light), target, normal);
  if (HAS_QUAD_LIGHTS) pdf = light.kind == (uint)LIGHT_QUAD ? parallelogram_pdf(as_parallelogram(light), target) : pdf;
  if (HAS_MESHES) pdf = light.kind == (uint)LIGHT_TRIANGLE ? triangle_pdf(as_parallelogram(light), target) : pdf;
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1)
    pdf *= light_choice_probability(scene->light_nodes, point, index, lanes);
  return (lanes & (light.primitive != from)) ? pdf * scene->frame->light_probability : (Float)0.0f;
}
