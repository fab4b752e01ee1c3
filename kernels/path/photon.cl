// The path of a photon. It goes on only by sharp scatterings, and after the first may come to rest on any surface that
// shows caustics. Of those it keeps one, at random.
#include "caustics/emit.cl"
#include "caustics/gather.cl"
#include "caustics/weights.cl"
#include "lobes/bsdf.cl"
#include "lobes/gloss.cl"
#include "lobes/media.cl"
#include "path/state.cl"
#include "trace/trace.cl"

typedef struct {
  Vec3 position, flux;
  Uint arrival;
  Float radius;
  Float weight;  // that it was chosen by; 0 if it has not come to rest
  Float total_weight;
} Landing;

typedef struct {
  Ray ray;
  Sampler sampler;
  Media media;
  Vec3 flux;
  Uint epoch, segments;
  Mask alive, is_bent, was_blurred;
} Photon;

INLINE void consider_landing(const Scene* scene, const Photon* photon, const Surface* surface, Float weight, Float u,
                             Mask lanes, Landing* landing) {
  landing->total_weight += lanes ? weight : (Float)0.0f;
  lanes &= u * landing->total_weight <= weight;
  __constant CausticsRecord* caustics = &scene->frame->caustics;
  const Float radius = ideal_radius(caustics, photon->epoch, distance_from_eye(&caustics->radius, surface->position));
  landing->position =
      choose(lanes, add_scaled(surface->position, surface->normal, PHOTON_LIFT * radius), landing->position);
  landing->flux = choose(lanes, photon->flux, landing->flux);
  landing->arrival =
      lanes ? pack_arrival(negate(photon->ray.direction), photon->segments, photon->was_blurred) : landing->arrival;
  landing->radius = lanes ? radius : landing->radius;
  landing->weight = lanes ? weight : landing->weight;
}

// A material's weights are for radiance, and for paths that run against the light. Flux is not concentrated in a denser
// medium, and a shading normal tilts it the other way (Veach 1996).
INLINE Float flux_factor(const Surface* surface, const Bsdf* bsdf, Vec3 back, const Scatter* next) {
  const Float tilt = divide(bsdf->view.z * dot3(next->direction, surface->normal),
                            dot3(back, surface->normal) * dot3(next->direction, bsdf->basis.z));
  return square(next->eta) * (HAS_TEXTURES ? minimum(maximum(tilt, 0.0f), 8.0f) : (Float)1.0f);
}

INLINE void scatter_photon(const Scene* scene, Photon* photon, const Surface* surface, const Material* material,
                           const Boundary* boundary, const Gloss* gloss, uint vertex) {
  const Vec3 back = negate(photon->ray.direction);
  Bsdf bsdf;
  BsdfStorage storage;
  set_up_bsdf(&bsdf, &storage, scene, surface, material, back);
  Mask through;
  Scatter next = sample_bsdf(&bsdf, sample_2d(photon->sampler, vertex, DIMENSION_SCATTER),
                             random_1d(photon->sampler, vertex, DIMENSION_SCATTER_EXTRA), &through);
  const Mask passes = passes_clear_wall(material, &next, through);
  photon->alive &=
      passes | is_sharp(gloss, largest(next.weight) * next.pdf, dot3(next.direction, bsdf.basis.z), next.pdf);
  photon->is_bent |= !passes;
  photon->was_blurred |= gloss->receives & (next.pdf > 0.0f);
  photon->segments += count_if(!passes & !boundary->is_unseen);

  // Roulette keeps the flux of the photons alike.
  const Vec3 flux =
      scale(mul(photon->flux, next.weight), passes ? (Float)1.0f : flux_factor(surface, &bsdf, back, &next));
  const Float survival = minimum(2.0f * divide(largest(flux), largest(photon->flux)), 1.0f);
  photon->alive &= (largest(flux) > 0.0f) & (random_1d(photon->sampler, vertex, DIMENSION_ROULETTE) < survival);
  photon->flux = scale(flux, divide(1.0f, survival));
  photon->ray = leave_boundary(surface, boundary, next.direction, through);
  photon->media = choose_media(through, boundary->beyond, photon->media);
}

INLINE Landing follow_photon(const Scene* scene, Photon* photon) {
  Landing landing = {.weight = 0.0f};
  const uint max_depth = scene->frame->max_depth;
  for (uint vertex = 1; vertex < max_depth + MOST_FREE_SEGMENTS && any_lane(photon->alive); vertex++) {
    const Hit hit =
        closest_hit(scene, photon->ray, opacity_key(photon->sampler, vertex, DIMENSION_OPACITY), photon->alive);
    photon->alive &= (hit.primitive != NO_INDEX) & (photon->segments < max_depth);
    if (!any_lane(photon->alive)) break;
    const Surface surface = surface_at(scene, photon->ray, hit, photon->alive);
    Texels texels;
    const Float mix_choice = HAS_MIXES ? random_1d(photon->sampler, vertex, DIMENSION_MIX) : (Float)0.0f;
    Material material = material_at(scene, &surface, mix_choice, &texels, photon->alive);
    if (HAS_ABSORPTION)
      photon->flux = mul(photon->flux, transmittance_to(scene, photon->media, &surface, &material, photon->alive));
    const Boundary boundary = meet_boundary(scene, photon->media, &surface, &material);
    const Gloss gloss = gloss_of(scene, &material);
    photon->alive &= has_flag(material.flags, MATERIAL_SCATTERS);

    const Mask may_rest = photon->alive & photon->is_bent & gloss.receives;
    if (any_lane(may_rest))
      consider_landing(scene, photon, &surface, gloss.breadth + 0.2f,
                       random_1d(photon->sampler, vertex, DIMENSION_LIGHT), may_rest, &landing);
    photon->alive &= gloss.casts;
    if (any_lane(photon->alive)) scatter_photon(scene, photon, &surface, &material, &boundary, &gloss, vertex);
  }
  landing.flux = scale(landing.flux, divide(landing.total_weight, landing.weight));
  return landing;
}
