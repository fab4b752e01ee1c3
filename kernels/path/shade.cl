// The middle stage: a path meets a medium, a surface or the background, gathers light there, and scatters or ends.
#include "media/flight.cl"
#include "path/catcher.cl"
#include "path/hidden.cl"
#include "path/sampled_light.cl"
#include "path/scatter.cl"

INLINE void look_up_learned(const Scene* scene, const PathState* path, const Material* material, Vertex* vertex) {
  const Mask in_medium = is_in_medium(vertex);
  if (HAS_CAUSTICS && (has_photons(scene) || keeps_trails(scene))) {
    vertex->gloss = gloss_of(scene, material);
    set_gloss_of_medium(&vertex->gloss, in_medium);
  }
  if (has_photons(scene)) {
    const GatherSize size = gather_size(scene, epoch_of(scene, path->sampler), vertex->surface->position,
                                        current_medium(path->media), in_medium);
    vertex->radius = size.radius, vertex->widest_gather = size.widest, vertex->catchment = size.catchment;
  }
  if (is_guided(scene)) {
    vertex->guide = guide_at(scene, vertex->surface, path->alive & !in_medium);
    vertex->diffuse = diffuse_choice(vertex->bsdf);
    // The first vertex is stratified in the picture, which a draw would spoil.
    const Mask plays = HAS_ROULETTE ? (path->depth > 1u) & !in_medium : NO_LANES;
    const Float stake = average(path->throughput) * path->worth;
    vertex->light_chance = plays ? learned_survival(stake, vertex->guide.light_worth, 1.0f) : (Float)1.0f;
    vertex->survival =
        plays ? learned_survival(stake, vertex->guide.path_worth, vertex->guide.most_survival) : (Float)1.0f;
  }
}

INLINE Flight cross_media(const Scene* scene, PathState* path, Float distance) {
  // Seeking thin media gives weights above 1, which alpha cannot hold.
  const Mask is_in_view = HAS_ALPHA ? NO_LANES : path->depth - free_segments(path) == 1u;
  const Traveller traveller = {path->ray,        {path->media, thinning_after(path->scatterings)},
                               path->throughput, path->sampler,
                               path->depth,      is_in_view};
  Flight flight = fly(scene, &traveller, distance, path->alive);
  const Mask emits = path->alive & !is_black(flight.emitted);
  if (any_lane(emits)) add_radiance(path, at_camera(scene, path, flight.emitted, path->depth), emits);
  path->throughput = mul(path->throughput, flight.weight);
  path->alive &= (largest(path->throughput) > 0.0f) & (path->scatterings < MOST_SCATTERINGS);
  flight.scatters &= path->alive;
  return flight;
}

// A point of a medium serves as one of a surface that faces the ray, and that nothing has to stay clear of.
INLINE Surface surface_or_medium(const Scene* scene, Ray ray, Hit hit, const Flight* flight, Mask on_surface) {
  if (!HAS_VOLUMES) return surface_at(scene, ray, hit, on_surface);
  Surface surface = {.tint = NO_TINT};
  if (any_lane(on_surface)) surface = surface_at(scene, ray, hit, on_surface);
  const Mask lanes = flight->scatters;
  set_point(&surface, add_scaled(ray.origin, ray.direction, flight->distance), negate(ray.direction), 0.0f, 0, lanes);
  surface.smooth_normal = choose(lanes, surface.normal, surface.smooth_normal);
  surface.lift = choose(lanes, splat(0.0f), surface.lift);
  surface.hit.primitive = lanes ? (Uint)FROM_MEDIUM : surface.hit.primitive;
  surface.hit.instance = lanes ? (Uint)NO_INDEX : surface.hit.instance;
  return surface;
}

// The call would cost a list of spheres a twentieth of its speed.
#if HAS_MODELS
#define SHADE_LINKAGE OUT_OF_LINE
#else
#define SHADE_LINKAGE INLINE
#endif

SHADE_LINKAGE void shade_hit(const Scene* scene, PathState* path, Hit hit, ShadowRay* shadows) {
  if (keeps_trails(scene)) note_arrival(scene, path);
  path->depth += 1u;
  Flight flight = {.scatters = NO_LANES, .is_sealed = NO_LANES};
  if (HAS_VOLUMES) flight = cross_media(scene, path, hit.distance);
  const Mask escapes = path->alive & !flight.scatters & (hit.primitive == NO_INDEX);
  if (any_lane(escapes)) {
    escape(scene, path, escapes);
    if (!any_lane(path->alive)) return;
  }

  const Mask on_surface = path->alive & !flight.scatters;
  const Surface surface = surface_or_medium(scene, path->ray, hit, &flight, on_surface);
  Texels texels;
  const Float mix_choice = HAS_MIXES ? sample_2d(path->sampler, path->depth, DIMENSION_MIX).x : (Float)0.0f;
  Material material = material_at(scene, &surface, mix_choice, &texels, on_surface);
  if (HAS_ABSORPTION)
    path->throughput = mul(path->throughput, transmittance_to(scene, path->media, &surface, &material, on_surface));
  const Mask caught = HAS_CATCHERS ? catch_paths(scene, path, &surface, on_surface) : NO_LANES;
  const Boundary boundary = meet_boundary(scene, path->media, &surface, &material);
  gather_emission(scene, path, &surface, &material);
  const Mask has_depth_left = path->depth < depth_limit(scene, path);
  if (HAS_VOLUMES) path->scatterings += count_if(flight.scatters);
  const Mask may_pass =
      boundary.is_unseen | (HAS_CLEAR_WALLS ? has_flag(material.flags, MATERIAL_CLEAR_WALL) : NO_LANES);
  const Mask lanes = (has_flag(material.flags, MATERIAL_SCATTERS) | flight.scatters) & (has_depth_left | may_pass);
  path->alive = lanes;
  if (!any_lane(lanes)) return;

  Bsdf bsdf;
  BsdfStorage storage;
  set_up_bsdf(&bsdf, &storage, scene, &surface, &material, negate(path->ray.direction));
  if (HAS_VOLUMES) set_up_phase(&bsdf, negate(path->ray.direction), flight.anisotropy, flight.scatters);
  Vertex vertex = {&surface,         &bsdf,
                   &boundary,        .light_chance = 1.0f,
                   .survival = 1.0f, .is_sealed = flight.scatters & flight.is_sealed,
                   .catches = caught};
  look_up_learned(scene, path, &material, &vertex);
  Choices choices = {.throughput = average(path->throughput), .light_bin = {0, 1.0f}, .survives = ALL_LANES};
  if (SAMPLES_LIGHTS) aim_at_light(scene, path, &vertex, lanes & has_depth_left, shadows + TO_LIGHT, &choices);
  if (has_photons(scene)) aim_at_photons(scene, path, &vertex, lanes & has_depth_left, shadows + SHADOW_RAYS - 1);
  scatter(scene, path, &vertex, &material, has_depth_left, &choices);
  if (HAS_ROULETTE) play_roulette(scene, path, &vertex, &choices);
  if (HAS_CATCHERS && any_lane(caught)) note_unshadowed(scene, path, shadows + TO_LIGHT, caught);
  if (keeps_trails(scene)) note_vertex(scene, path, &vertex, &choices, lanes);
}

// `shadows` has SHADOW_RAYS places. A camera ray starts again behind what is hidden from it.
INLINE void shade(const Scene* scene, PathState* path, Hit hit, ShadowRay* shadows) {
  shadows[TO_LIGHT].wanted = shadows[SHADOW_RAYS - 1].wanted = NO_LANES;
#if HAS_HIDDEN_OBJECTS
  const Mask hidden = is_hidden(scene, hit, path->alive & (path->depth == free_segments(path)));
  if (any_lane(hidden)) path->ray = ray_past(scene, path->ray, hit, hidden);
  // A lone lane leaves here, which spares a GPU the registers for a second path.
  if (LANES == 1 && any_lane(hidden)) return;
  const PathState onward = *path;
  path->alive &= !hidden;
  if (any_lane(path->alive)) shade_hit(scene, path, hit, shadows);
  if (LANES > 1) take_step_back(path, &onward, hidden);
#else
  shade_hit(scene, path, hit, shadows);
#endif
}
