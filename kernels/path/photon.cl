// The path of a photon. It goes on only by sharp scatterings, and after the first may come to rest on any surface that
// shows caustics, or in a medium. Of those places it keeps one, at random.
#include "caustics/emit.cl"
#include "caustics/gather.cl"
#include "caustics/weights.cl"
#include "lobes/bsdf.cl"
#include "lobes/gloss.cl"
#include "media/transmittance.cl"
#include "path/state.cl"
#include "trace/trace.cl"

typedef struct {
  Vec3 position, flux;
  Uint arrival;
  Float catchment;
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

// `normal` is zero in a medium.
INLINE void consider_landing(const Scene* scene, const Photon* photon, Vec3 position, Vec3 normal, Vec3 flux,
                             Float weight, Float u, Mask lanes, Landing* landing) {
  landing->total_weight += lanes ? weight : (Float)0.0f;
  lanes &= u * landing->total_weight <= weight;
  const Mask in_medium = HAS_VOLUMES ? lanes & is_black(normal) : NO_LANES;
  const GatherSize size = gather_size(scene, photon->epoch, position, current_medium(photon->media), in_medium);
  const Uint arrival = pack_arrival(negate(photon->ray.direction), photon->segments, photon->was_blurred, in_medium);
  landing->position = choose(lanes, add_scaled(position, normal, PHOTON_LIFT * size.radius), landing->position);
  landing->flux = choose(lanes, flux, landing->flux);
  landing->arrival = lanes ? arrival : landing->arrival;
  landing->catchment = lanes ? size.catchment : landing->catchment;
  landing->weight = lanes ? weight : landing->weight;
}

// The shortest span that holds every part of the ray where a medium may scatter.
INLINE Span scattering_span(const Scene* scene, Ray ray, Float distance, const Uniform* haze, Mask lanes) {
  const Mask scatters = haze->is_met & !is_black(haze->scattering);
  Span hull = {scatters ? haze->span.from : (Float)ENDLESS, scatters ? haze->span.to : (Float)0.0f};
  for (uint i = 0; i < VOLUME_COUNT(scene); i++) {
    const Span span = span_in_grid(&scene->volumes[i].density, ray, distance);
    const Mask meets = is_in_volume(scene->volumes + i, haze, lanes) & (span.from < span.to);
    hull = (Span){meets ? minimum(span.from, hull.from) : hull.from, meets ? maximum(span.to, hull.to) : hull.to};
  }
  return hull;
}

// Media only dim a photon, since scattering there is not sharp. It may rest at any point of its ray, however thin the
// medium is: the paths that gather it bring the medium's coefficient.
INLINE void carry_through_media(const Scene* scene, Photon* photon, Float distance, uint vertex, Landing* landing) {
  const Passage passage = {photon->media, 1.0f};
  const Uint random = random_bits(photon->sampler, vertex, DIMENSION_VOLUME);
  const Uniform haze = uniform_along(scene, photon->ray, distance, passage, photon->alive);
  const Span span = scattering_span(scene, photon->ray, distance, &haze, photon->alive);
  const Mask may_rest = photon->alive & photon->is_bent & (span.from < span.to);
  if (any_lane(may_rest)) {
    const Float length = span.to - span.from;
    const Float rate = maximum(haze.is_met ? 0.5f * average(extinction_of(&haze)) : (Float)0.0f, divide(0.1f, length));
    const Vec2 u = sample_2d(photon->sampler, vertex, DIMENSION_MEDIUM);
    const Float share = 1.0f - exponential(-rate * length), t = span.from + divide(optical_depth(u.x * share), rate);
    const Vec3 flux = mul(photon->flux, transmittance_of_media(scene, photon->ray, t, passage, ~random, may_rest));
    consider_landing(scene, photon, add_scaled(photon->ray.origin, photon->ray.direction, t), splat(0.0f),
                     scale(flux, divide(share, rate * (1.0f - u.x * share))), 1.2f, u.y, may_rest, landing);
  }
  photon->alive &= distance < INFINITY;
  photon->flux =
      mul(photon->flux, transmittance_of_media(scene, photon->ray, distance, passage, random, photon->alive));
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
  photon->media = media_after(boundary, through);
}

INLINE Landing follow_photon(const Scene* scene, Photon* photon) {
  Landing landing = {.weight = 0.0f};
  const uint max_depth = scene->frame->max_depth;
  for (uint vertex = 1; vertex < max_depth + MOST_FREE_SEGMENTS && any_lane(photon->alive); vertex++) {
    const Hit hit =
        closest_hit(scene, photon->ray, opacity_key(photon->sampler, vertex, DIMENSION_OPACITY), photon->alive);
    photon->alive &= photon->segments < max_depth;
    if (HAS_VOLUMES) carry_through_media(scene, photon, hit.distance, vertex, &landing);
    photon->alive &= (hit.primitive != NO_INDEX) & !has_stalled(scene->paging);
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
      consider_landing(scene, photon, surface.position, surface.normal, photon->flux, gloss.breadth + 0.2f,
                       random_1d(photon->sampler, vertex, DIMENSION_LIGHT), may_rest, &landing);
    photon->alive &= gloss.casts;
    if (any_lane(photon->alive)) scatter_photon(scene, photon, &surface, &material, &boundary, &gloss, vertex);
  }
  landing.flux = scale(landing.flux, divide(landing.total_weight, landing.weight));
  return landing;
}
