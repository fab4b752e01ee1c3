// Where a photon starts, and with what flux.
#include "caustics/aim.cl"
#include "lights/lights.cl"
#include "math/distributions/cosine.cl"

enum EmissionDimension { DIMENSION_AIM, DIMENSION_EMITTER, DIMENSION_ON_LAMP, DIMENSION_EMITTER_EXTRA };

typedef struct {
  Ray ray;
  Vec3 flux;
  Mask is_delta;
  Uint lamp;  // NO_INDEX for a distant light
} Emission;

// From so far away, the light trees choose by power alone.
#define FAR_AWAY 1e7f

// A point of a lamp that is seen from the origin, and the lamp's area across `direction`, as that point stands for it.
typedef struct {
  Vec3 position;
  Float area;
  Mask shows_front;
} LampPoint;

INLINE LampPoint point_on_lamp(const Scene* scene, Light light, Vec3 direction, Vec2 u, Mask lanes) {
  const Mask on_triangle = is_light_of_kind(light, LIGHT_TRIANGLE);
  const Vec2 weights = triangle_weights(u);
  const Float facing = dot3(cross3(light.first, light.second), direction);
  LampPoint point = {add_scaled(add_scaled(light.offset, light.first, on_triangle ? weights.x : u.x), light.second,
                                on_triangle ? weights.y : u.y),
                     absolute(facing) * (on_triangle ? (Float)0.5f : (Float)1.0f), facing * light.size >= 0.0f};
  const Mask on_sphere = lanes & is_light_of_kind(light, LIGHT_SPHERE);
  if (HAS_SPHERE_LIGHTS && any_lane(on_sphere)) {
    const Vec3 normal = out_of_basis(basis_about(direction), sample_cosine(u));
    point.position = choose(on_sphere, add_scaled(light.offset, normal, light.size), point.position);
    point.area = on_sphere ? PI * square(light.size) : point.area;
    point.shows_front |= on_sphere;
  }
  const Mask on_shape = lanes & is_light_of_kind(light, LIGHT_SHAPE);
  if (HAS_SHAPE_LIGHTS && any_lane(on_shape)) {
    const Shape shape = gather_shape(scene->shapes, general_index(light.primitive, on_shape));
    const ShapePoint on = shape_nearest(&shape, shape_sample(&shape, u));
    const Float cosine = dot3(on.normal, direction);
    point.position = choose(on_shape, add(light.offset, on.offset), point.position);
    point.area = on_shape ? light.size * absolute(cosine) : point.area;
    point.shows_front = on_shape ? cosine > 0.0f : point.shows_front;
  }
  return point;
}

INLINE Emission emit_from_lamps(const Scene* scene, const Source* source, Vec2 aim, Sampler sampler, Mask lanes) {
  Draw draw = {sample_2d(sampler, 0, DIMENSION_EMITTER).x, 1.0f, random_bits(sampler, 0, DIMENSION_EMITTER_EXTRA)};
  const EmitterTree lamps = {source->root, source->first_light,
                             GATHER_UINT(scene->photon_sources, source->index, end_light)};
  LightChoice choice = descend_emitter_tree(scene->light_nodes, lamps, splat(FAR_AWAY), &draw, 0, lanes);
  Light light = light_from(scene, index_where(lanes, choice.light), splat(0.0f));
  const Mask is_group = lanes & is_light_of_kind(light, LIGHT_GROUP);
  if (HAS_LIGHT_GROUPS && any_lane(is_group)) {
    const LightGroup group = light_group_from(scene, index_where(is_group, light.primitive), splat(0.0f));
    const LightChoice emitter =
        descend_emitter_tree(scene->emitter_nodes, group.tree, splat(FAR_AWAY), &draw, 0, is_group);
    narrow_to_emitter(scene, &group, emitter.light, splat(0.0f), &light, is_group);
    choice.probability *= emitter.probability;
  }
  Vec2 u = sample_2d(sampler, 0, DIMENSION_ON_LAMP);
  const Mask is_uneven = lanes & has_glow_tree(light);
  if (any_lane(is_uneven))
    choice.probability *= descend_glow_tree(scene->glow_nodes, light_detail(light), &u, true, is_uneven);

  const Vec3 direction = aimed_direction(source, aim);
  const Mask is_point = lanes & is_light_of_kind(light, LIGHT_POINT),
             is_triangle_lamp = is_light_of_kind(light, LIGHT_TRIANGLE);
  const LampPoint point = point_on_lamp(scene, light, direction, u, lanes);
  Vec3 intensity = scale(light.emission, shows_dark_side(light, point.shows_front) ? (Float)0.0f : point.area);
  const Mask is_patterned = lanes & has_flag(light.traits, LIGHT_PATTERNED);
  if (HAS_MESHES) intensity = mul(intensity, triangle_pattern(scene, light, u, is_patterned & is_triangle_lamp));
  if (HAS_SHAPE_TEXTURES || HAS_SHAPE_CUTOUTS)
    intensity =
        mul(intensity, emission_pattern(scene, light.primitive, point.position, is_patterned & !is_triangle_lamp));
  if (HAS_POINT_LIGHTS && any_lane(is_point))
    intensity = choose(is_point, mul(light.emission, point_pattern(scene, &light, direction, is_point)), intensity);

  // A lamp may lie flush with a wall, and a triangle in an instance cannot be named, so the ray starts a little ahead.
  const Float head_start = 256.0f * ULP * (sum_of_magnitudes(point.position) + 1.0f);
  const Ray ray = {choose(is_point, light.offset, add_scaled(point.position, direction, head_start)), direction,
                   is_point ? (Uint)NO_INDEX : light.primitive, NO_INDEX};
  const Float solid_angle = square(aim.x) + square(aim.y) < 1.0f ? 8.0f * source->extent : (Float)0.0f;
  return (Emission){ray, scale(intensity, divide(solid_angle, choice.probability)), is_point, choice.light};
}

INLINE LightSample sample_distant_source(const Scene* scene, const Source* source, Vec2 u, Mask lanes) {
  LightSample sample = {.primitive = NO_INDEX};
  const Mask on_map = lanes & (source->first_light == (uint)MAP_LIGHT);
  if (SAMPLES_ENVIRONMENT && any_lane(on_map)) {
    const Row spot = GATHER_ROW(scene->photon_sources, index_where(on_map, source->index), first_column);
    const MapWindow window = {as_Uint(spot.xyz.x), as_Uint(spot.xyz.y), as_Uint(spot.xyz.z), as_Uint(spot.w)};
    sample = environment_toward(scene, sample_lat_long_within(environment_distribution(scene), window, u));
  }
  for (uint i = 0; HAS_SUNS && i < scene->frame->sun_count; i++) {
    SunRecord sun = scene->suns[i];
    sun.probability = 1.0f;
    const Mask on_sun = lanes & (source->first_light == FIRST_SUN_LIGHT + i);
    if (any_lane(on_sun)) sample = choose_light_sample(on_sun, sample_sun(sun, u), sample);
  }
  return sample;
}

// How far a ray goes along one axis before it leaves a range.
INLINE Float distance_out(Float start, Float step, float lower, float upper) {
  return step == 0.0f ? (Float)INFINITY : divide((step > 0.0f ? (Float)upper : (Float)lower) - start, step);
}

INLINE Emission emit_from_afar(const Scene* scene, const Source* source, Vec2 aim, Sampler sampler, Mask lanes) {
  const LightSample light = sample_distant_source(scene, source, sample_2d(sampler, 0, DIMENSION_ON_LAMP), lanes);
  const Vec3 back = light.target.direction, through = aimed_position(source, aim);
  const Triple lower = scene->frame->caustics.lower, upper = scene->frame->caustics.upper;
  const Float outside = minimum(
      distance_out(through.x, back.x, lower.x, upper.x),
      minimum(distance_out(through.y, back.y, lower.y, upper.y), distance_out(through.z, back.z, lower.z, upper.z)));
  const Float area = square(2.0f * source->extent) * absolute(dot3(back, source->basis.z));
  return (Emission){{add_scaled(through, back, outside), negate(back), NO_INDEX, NO_INDEX},
                    scale(light.radiance, divide(area, light.target.pdf)),
                    light.is_delta,
                    NO_INDEX};
}

// `aim` is in [-1, 1] both ways. The flux is that of a lone photon that is aimed evenly.
INLINE Emission emit(const Scene* scene, const Source* source, Vec2 aim, Sampler sampler, Mask lanes) {
  Emission emission = {.is_delta = NO_LANES};
  const Mask afar = lanes & is_distant(source), near = lanes & !afar;
  if (HAS_LOCAL_LIGHTS && any_lane(near)) emission = emit_from_lamps(scene, source, aim, sampler, near);
  if (!SAMPLES_DISTANT_LIGHTS || !any_lane(afar)) return emission;
  const Emission other = emit_from_afar(scene, source, aim, sampler, afar);
  return (Emission){choose_ray(afar, other.ray, emission.ray), choose(afar, other.flux, emission.flux),
                    afar ? other.is_delta : emission.is_delta, afar ? other.lamp : emission.lamp};
}
