// The middle stage: a path meets a surface or the background, gathers light there, and scatters or ends.
#include "lights/lights.cl"
#include "lobes/bsdf.cl"
#include "path/state.cl"

// What `radiance` is worth at the camera. Light that has bounced more than once is held to --clamp.
INLINE Vec3 at_camera(const Scene* scene, const PathState* path, Vec3 radiance, Uint segments) {
  radiance = mul(path->throughput, radiance);
  if (!HAS_CLAMP) return radiance;
  const Float excess = largest(radiance) / scene->frame->clamp;
  return choose((segments > 2u) & (excess > 1.0f), scale(radiance, divide(1.0f, excess)), radiance);
}

INLINE void escape(const Scene* scene, PathState* path, Mask lanes) {
  path->alive &= !lanes;
  if (HAS_ALPHA) {
    path->covered &= !(lanes & (path->depth == 1u));
    lanes &= path->covered;
  }
  const Vec3 background = weighted_background(scene, path->ray.direction, path->scatter_pdf);
  add_radiance(path, at_camera(scene, path, background, path->depth), lanes);
}

INLINE void gather_emission(const Scene* scene, PathState* path, const Surface* surface, const Material* material) {
  const Mask emits = has_flag(material->flags, MATERIAL_EMITS);
  if (!any_lane(emits)) return;
  const Float weight = emission_weight(scene, path->ray, surface, path->scatter_pdf, emits);
  add_radiance(path, at_camera(scene, path, scale(material->emission, weight), path->depth), emits);
}

INLINE void aim_at_light(const Scene* scene, const PathState* path, const Surface* surface, const Bsdf* bsdf,
                         ShadowRay* shadow) {
  const Mask lanes = path->alive & is_rough(bsdf);
  if (!any_lane(lanes)) return;
  const LightSample light = sample_lights(scene, surface, sample_2d(path->sampler, path->depth, DIMENSION_LIGHT),
                                          random_1d(path->sampler, path->depth, DIMENSION_LIGHT_EXTRA), lanes);
  const Target target = light.target;
  const Response response = evaluate_bsdf(bsdf, target.direction);
  const Float weight = divide(light.is_delta ? (Float)1.0f : mis_weight(target.pdf, response.pdf), target.pdf);
  shadow->radiance = at_camera(scene, path, scale(mul(response.value, light.radiance), weight), path->depth + 1u);
  shadow->wanted = lanes & (target.pdf > 0.0f) & (largest(shadow->radiance) > 0.0f);
  const Mask through = HAS_ROUGH_TRANSMISSION ? dot3(target.direction, bsdf->basis.z) < 0.0f : NO_LANES;
  shadow->ray = leave(surface, target.direction, through);
  shadow->distance = target.distance - dot3(sub(shadow->ray.origin, surface->position), target.direction);
  shadow->target = light.primitive;
}

INLINE void scatter(PathState* path, const Surface* surface, const Bsdf* bsdf) {
  Mask through;
  const Scatter next = sample_bsdf(bsdf, sample_2d(path->sampler, path->depth, DIMENSION_SCATTER),
                                   random_1d(path->sampler, path->depth, DIMENSION_SCATTER_EXTRA), &through);
  path->ray = leave(surface, next.direction, through);
  path->throughput = mul(path->throughput, next.weight);
  path->scatter_pdf = next.pdf;
  path->eta *= next.eta;
  if (HAS_GLOSS || HAS_BUMP) path->alive &= largest(path->throughput) > 0.0f;
}

// A path plays once its throughput times this is below 1. Tuned for time to equal noise: closed rooms are best near 2.5
// and open scenes near 5, and 1 costs up to 40 % more.
#define ROULETTE_PATIENCE 4.0f
#define SEGMENTS_BEFORE_ROULETTE 2u

// Ends dim paths at random, and strengthens the survivors to make up for them.
INLINE void play_roulette(PathState* path) {
  // The dimming on entering glass is undone on leaving it, so it is left out.
  const Float survival = largest(path->throughput) * square(path->eta) * ROULETTE_PATIENCE;
  const Mask plays = (path->depth >= SEGMENTS_BEFORE_ROULETTE) & (survival < 1.0f);
  path->alive &= !plays | (random_1d(path->sampler, path->depth, DIMENSION_ROULETTE) < survival);
  path->throughput = choose(plays, scale(path->throughput, divide(1.0f, survival)), path->throughput);
}

// The call would cost a list of spheres a twentieth of its speed.
#if HAS_MODELS
#define SHADE_LINKAGE OUT_OF_LINE
#else
#define SHADE_LINKAGE INLINE
#endif

SHADE_LINKAGE ShadowRay shade(const Scene* scene, PathState* path, Hit hit) {
  ShadowRay shadow = {.wanted = NO_LANES};
  path->depth += 1u;
  const Mask escapes = path->alive & (hit.primitive == NO_INDEX);
  if (any_lane(escapes)) {
    escape(scene, path, escapes);
    if (!any_lane(path->alive)) return shadow;
  }

  const Surface surface = surface_at(scene, path->ray, hit, path->alive);
  Texels texels;
  const Float mix_choice = HAS_MIXES ? sample_2d(path->sampler, path->depth, DIMENSION_MIX).x : (Float)0.0f;
  const Material material = material_at(scene, &surface, mix_choice, &texels, path->alive);
  if (HAS_ABSORPTION) path->throughput = mul(path->throughput, transmittance(scene, &surface, &material));
  gather_emission(scene, path, &surface, &material);
  path->alive = has_flag(material.flags, MATERIAL_SCATTERS) & (path->depth < scene->frame->max_depth);
  if (!any_lane(path->alive)) return shadow;

  Bsdf bsdf;
  BsdfStorage storage;
  set_up_bsdf(&bsdf, &storage, scene, &surface, &material, negate(path->ray.direction));
  if (SAMPLES_LIGHTS) aim_at_light(scene, path, &surface, &bsdf, &shadow);
  scatter(path, &surface, &bsdf);
  if (HAS_ROULETTE) play_roulette(path);
  return shadow;
}
