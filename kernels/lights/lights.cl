// All the lights of a scene: sampling one of them, and weighing what a scattered ray finds by itself.
#include "lights/environment.cl"
#include "lights/local.cl"
#include "lights/sun.cl"
#include "shapes/surface.cl"

#define SAMPLES_DISTANT_LIGHTS (SAMPLES_ENVIRONMENT || HAS_SUNS)
#define SAMPLES_LIGHTS (HAS_LOCAL_LIGHTS || SAMPLES_DISTANT_LIGHTS)

// u.x picks the local lights, the map or a sun, and is then used again within that choice.
INLINE LightSample sample_lights(const Scene* scene, const Surface* surface, Vec2 u, Float extra, Mask lanes) {
  if (!SAMPLES_DISTANT_LIGHTS) return sample_local_light(scene, surface->position, surface->hit, u, extra, lanes);

  LightSample sample = {.primitive = NO_INDEX};
  float start = 0.0f, width = scene->frame->light_probability;
  Mask chosen = lanes & (u.x < width);
  if (HAS_LOCAL_LIGHTS && any_lane(chosen)) {
    const Vec2 rest = {reuse(u.x, start, width), u.y};
    const LightSample near = sample_local_light(scene, surface->position, surface->hit, rest, extra, chosen);
    sample = choose_light_sample(chosen, near, sample);
  }

  start += width, width = scene->frame->environment.probability;
  chosen = lanes & (u.x >= start) & (u.x < start + width);
  if (SAMPLES_ENVIRONMENT && any_lane(chosen))
    sample = choose_light_sample(chosen, sample_environment(scene, (Vec2){reuse(u.x, start, width), u.y}), sample);

  for (uint i = 0; HAS_SUNS && i < scene->frame->sun_count; i++) {
    start += width, width = scene->suns[i].probability;
    chosen = lanes & (u.x >= start) & (u.x < start + width);
    if (any_lane(chosen))
      sample = choose_light_sample(chosen, sample_sun(scene->suns[i], (Vec2){reuse(u.x, start, width), u.y}), sample);
    sample.number = chosen ? (Uint)(FIRST_SUN_LIGHT + i) : sample.number;
  }
  return sample;
}

// A scatter_pdf of 0 says that no light sample competed with the ray.
INLINE Float scattered_weight(Float scatter_pdf, Float light_pdf) {
  return scatter_pdf > 0.0f ? mis_weight(scatter_pdf, light_pdf) : (Float)1.0f;
}

INLINE Vec3 weighted_map(const Scene* scene, Vec3 direction, Float scatter_pdf) {
  Vec3 radiance = broadcast(scene->frame->environment.color);
  if (HAS_ENVIRONMENT_MAP && scene->frame->environment.width > 0) {
    const Vec2 position = environment_position(scene, direction);
    radiance = environment_radiance(scene, position);
    if (SAMPLES_ENVIRONMENT && scene->frame->environment.probability > 0.0f)
      radiance = scale(radiance, scattered_weight(scatter_pdf, environment_pdf(scene, position)));
  }
  return radiance;
}

INLINE Vec3 weighted_sun(SunRecord sun, Vec3 direction, Float scatter_pdf) {
  const Float pdf = sun_pdf(sun, direction);
  return scale(broadcast(sun.emission), pdf > 0.0f ? scattered_weight(scatter_pdf, pdf) : (Float)0.0f);
}

// What a ray that hits nothing adds.
INLINE Vec3 weighted_background(const Scene* scene, Vec3 direction, Float scatter_pdf) {
  Vec3 radiance = weighted_map(scene, direction, scatter_pdf);
  for (uint i = 0; HAS_SUNS && i < scene->frame->sun_count; i++)
    radiance = add(radiance, weighted_sun(scene->suns[i], direction, scatter_pdf));
  return radiance;
}

// The weight of the emission that a ray has found at `surface`. It was scattered `run_up` before its origin.
INLINE Float emission_weight(const Scene* scene, Ray ray, Float run_up, const Surface* surface, Float scatter_pdf,
                             Mask lanes) {
  lanes &= scatter_pdf > 0.0f;
  if (!HAS_AREA_LIGHTS || !any_lane(lanes)) return 1.0f;
  Hit hit = surface->hit;
  if (HAS_CLEAR_WALLS) ray.origin = add_scaled(ray.origin, ray.direction, -run_up), hit.distance += run_up;
  const Vec3 outward = choose(surface->outside, surface->normal, negate(surface->normal));
  const Float light_pdf = local_light_pdf(scene, ray, hit, outward, lanes);
  return light_pdf > 0.0f ? mis_weight(scatter_pdf, light_pdf) : (Float)1.0f;
}
