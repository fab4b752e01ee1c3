// The middle stage: a path meets a surface or the background, gathers light there, and scatters or ends.
#include "path/sampled_light.cl"
#include "path/scatter.cl"

INLINE void look_up_learned(const Scene* scene, const PathState* path, const Material* material, Vertex* vertex) {
  if (has_photons(scene) || keeps_trails(scene)) vertex->gloss = gloss_of(scene, material);
  if (has_photons(scene)) {
    __constant CausticsRecord* caustics = &scene->frame->caustics;
    vertex->radius = ideal_radius(caustics, epoch_of(scene, path->sampler),
                                  distance_from_eye(&caustics->radius, vertex->surface->position));
  }
  if (is_guided(scene)) {
    vertex->guide = guide_at(scene, vertex->surface, path->alive);
    vertex->diffuse = diffuse_choice(vertex->bsdf);
    // The first vertex is stratified in the picture, which a draw would spoil.
    const Mask plays = HAS_ROULETTE ? path->depth > 1u : NO_LANES;
    const Float stake = average(path->throughput) * path->worth;
    vertex->light_chance = plays ? learned_survival(stake, vertex->guide.light_worth, 1.0f) : (Float)1.0f;
    vertex->survival =
        plays ? learned_survival(stake, vertex->guide.path_worth, vertex->guide.most_survival) : (Float)1.0f;
  }
}

// The call would cost a list of spheres a twentieth of its speed.
#if HAS_MODELS
#define SHADE_LINKAGE OUT_OF_LINE
#else
#define SHADE_LINKAGE INLINE
#endif

// `shadows` has SHADOW_RAYS places.
SHADE_LINKAGE void shade(const Scene* scene, PathState* path, Hit hit, ShadowRay* shadows) {
  shadows[TO_LIGHT].wanted = shadows[SHADOW_RAYS - 1].wanted = NO_LANES;
  if (keeps_trails(scene)) note_arrival(scene, path);
  path->depth += 1u;
  const Mask escapes = path->alive & (hit.primitive == NO_INDEX);
  if (any_lane(escapes)) {
    escape(scene, path, escapes);
    if (!any_lane(path->alive)) return;
  }

  const Surface surface = surface_at(scene, path->ray, hit, path->alive);
  Texels texels;
  const Float mix_choice = HAS_MIXES ? sample_2d(path->sampler, path->depth, DIMENSION_MIX).x : (Float)0.0f;
  Material material = material_at(scene, &surface, mix_choice, &texels, path->alive);
  if (HAS_ABSORPTION)
    path->throughput = mul(path->throughput, transmittance_to(scene, path->media, &surface, &material, path->alive));
  const Boundary boundary = meet_boundary(scene, path->media, &surface, &material);
  gather_emission(scene, path, &surface, &material);
  const Mask has_depth_left = path->depth < scene->frame->max_depth + free_segments(path);
  const Mask may_pass =
      boundary.is_unseen | (HAS_CLEAR_WALLS ? has_flag(material.flags, MATERIAL_CLEAR_WALL) : NO_LANES);
  const Mask lanes = has_flag(material.flags, MATERIAL_SCATTERS) & (has_depth_left | may_pass);
  path->alive = lanes;
  if (!any_lane(lanes)) return;

  Bsdf bsdf;
  BsdfStorage storage;
  set_up_bsdf(&bsdf, &storage, scene, &surface, &material, negate(path->ray.direction));
  Vertex vertex = {&surface, &bsdf, &boundary, .light_chance = 1.0f, .survival = 1.0f};
  look_up_learned(scene, path, &material, &vertex);
  Choices choices = {.throughput = average(path->throughput), .light_bin = {0, 1.0f}, .survives = ALL_LANES};
  if (SAMPLES_LIGHTS) aim_at_light(scene, path, &vertex, lanes & has_depth_left, shadows + TO_LIGHT, &choices);
  if (has_photons(scene)) aim_at_photons(scene, path, &vertex, lanes & has_depth_left, shadows + SHADOW_RAYS - 1);
  scatter(scene, path, &vertex, &material, has_depth_left, &choices);
  if (HAS_ROULETTE) play_roulette(scene, path, &vertex, &choices);
  if (keeps_trails(scene)) note_vertex(scene, path, &vertex, &choices, lanes);
}
