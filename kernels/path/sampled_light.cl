// The light that a vertex asks for, from a light and from photons. Each waits for a shadow ray.
#include "caustics/gather.cl"
#include "path/found_light.cl"
#include "path/trail.cl"
#include "path/vertex.cl"

INLINE void aim_at_light(const Scene* scene, const PathState* path, const Vertex* vertex, Mask lanes, ShadowRay* shadow,
                         Choices* choices) {
  const Surface* surface = vertex->surface;
  const Bsdf* bsdf = vertex->bsdf;
  lanes &= is_rough(bsdf) & !vertex->is_sealed;
  if (!any_lane(lanes)) return;
  Vec2 u = sample_2d(path->sampler, path->depth, DIMENSION_LIGHT);
  if (is_guided(scene)) {
    lanes &= random_1d(path->sampler, path->depth, DIMENSION_LIGHT_ROULETTE) < vertex->light_chance;
    if (!any_lane(lanes)) return;
    choices->light_bin = guide_light_choice(scene, &vertex->guide, &u.x);
  }
  const LightSample light =
      sample_lights(scene, surface, u, random_1d(path->sampler, path->depth, DIMENSION_LIGHT_EXTRA), lanes);
  const Target target = light.target;
  const Response response = evaluate_bsdf(bsdf, target.direction);
  const Float other_pdf = pdf_with_guide(scene, vertex, target.direction, response.pdf, lanes & !light.is_delta);
  const Mask has_no_rival =
      HAS_CATCHERS ? light.is_delta | (vertex->catches & (light.primitive != NO_INDEX)) : light.is_delta;
  Float weight = divide(has_no_rival ? (Float)1.0f : mis_weight(target.pdf, other_pdf), target.pdf);
  if (HAS_GUIDING) weight = divide(weight, vertex->light_chance * choices->light_bin.density);

  const Float cosine = dot3(target.direction, bsdf->basis.z);
  if (has_photons(scene)) {
    const Mask shared = lanes & (path->catchment != 0.0f) &
                        (is_past_broad_vertex(path->catchment) | !vertex->gloss.receives) & (response.pdf > 0.0f) &
                        is_sharp(&vertex->gloss, largest(response.value), cosine, response.pdf);
    if (any_lane(shared))
      weight *= share_beside_photons(scene, absolute(path->catchment), light.number, light.is_delta, surface->position,
                                     target.direction, shared);
  }
  const Mask through = HAS_ROUGH_TRANSMISSION ? cosine < 0.0f : NO_LANES;
  shadow->passage =
      (Passage){media_after(vertex->boundary, through), HAS_VOLUMES ? thinning_after(path->scatterings) : (Float)1.0f};
  Vec3 radiance = scale(mul(response.value, light.radiance), weight);
  if (HAS_MEDIA && HAS_ABSORPTION)
    radiance = mul(radiance, medium_transmittance(scene, shadow->passage.media, target.distance, lanes));
  shadow->radiance = at_camera(scene, path, radiance, path->depth + 1u);
  shadow->wanted = lanes & (target.pdf > 0.0f) & (largest(shadow->radiance) > 0.0f);
  shadow->ray = leave(surface, target.direction, through);
  shadow->distance = target.distance - dot3(sub(shadow->ray.origin, surface->position), target.direction);
  shadow->target = light.primitive;
  choices->samples_light = lanes;
  choices->light = shadow->wanted ? average(shadow->radiance) : (Float)0.0f;
}

// What the camera sees shows its noise. Later vertices are averaged over many places.
#define CANDIDATES_IN_VIEW 32u
#define CANDIDATES_LATER 8u
// A gather that would add less than this share to its path plays roulette for its shadow ray.
#define FAINT_GATHER 0.25f

// The shadow ray keeps photons from shining through a wall.
INLINE void aim_at_photons(const Scene* scene, const PathState* path, const Vertex* vertex, Mask lanes,
                           ShadowRay* shadow) {
  lanes &= vertex->gloss.receives;
  if (!any_lane(lanes)) return;
  const Surface* surface = vertex->surface;
  const Bsdf* bsdf = vertex->bsdf;
  const Mask in_medium = is_in_medium(vertex);
  const Vec3 lift = scale(surface->normal, in_medium ? (Float)0.0f : PHOTON_LIFT * vertex->radius);
  const PhotonQuery query = {
      add(surface->position, lift),
      choose(is_translucent(bsdf) | vertex->gloss.transmits | in_medium, splat(0.0f), surface->normal),
      epoch_of(scene, path->sampler),
      depth_limit(scene, path) - path->depth,
      is_past_broad_vertex(path->catchment) ? (Uint)CANDIDATES_LATER : (Uint)CANDIDATES_IN_VIEW,
      random_bits(path->sampler, path->depth, DIMENSION_PHOTON),
      in_medium,
      vertex->widest_gather};
  const Harvest harvest = gather_photons(scene, &query, vertex->radius, lanes);
  lanes = harvest.photon != NO_INDEX;
  if (!any_lane(lanes)) return;
  const Float gain = average(mul(path->throughput, harvest.irradiance)),
              faint = FAINT_GATHER * PI * average(path->radiance);
  const Float chance = HAS_ROULETTE ? (gain < faint ? divide(gain, faint) : (Float)1.0f) : (Float)1.0f;
  lanes &= unit_interval(hash(query.random)) < chance;
  if (!any_lane(lanes)) return;

  const Row place = GATHER_ROW(scene->photons, index_where(lanes, harvest.photon), position);
  const Float odds = GATHER_ROW(scene->photons, index_where(lanes, harvest.photon), flux).w;
  const Vec3 back = unit(way_back(as_Uint(place.w)));
  const Response response = evaluate_bsdf(bsdf, back);
  const Float cosine = dot3(back, bsdf->basis.z), true_cosine = dot3(back, surface->normal);
  const Mask may_glint = !is_past_broad_vertex(path->catchment) & !has_flag(as_Uint(place.w), PHOTON_WAS_BLURRED);
  lanes &=
      (response.pdf > 0.0f) & (may_glint | !is_sharp(&vertex->gloss, largest(response.value), cosine, response.pdf));
  // The photons were weighted as if for a diffuse surface, and their density has the true normal's cosine already.
  const Float share = divide(photon_share(odds * divide(even_pdf(vertex, cosine), response.pdf)), photon_share(odds));
  const Float slant = in_medium ? (Float)1.0f : maximum(absolute(true_cosine), 0.25f * absolute(cosine));
  const Float weight = divide(share, chance * slant);
  shadow->radiance = at_camera(scene, path, scale(mul(response.value, harvest.irradiance), weight), path->depth + 2u);
  shadow->wanted = lanes & (largest(shadow->radiance) > 0.0f);

  const Vec3 start = add_scaled(surface->position, lift, true_cosine < 0.0f ? (Float)(-1.0f) : (Float)1.0f);
  const Target target = target_at(sub(place.xyz, start));
  shadow->ray = (Ray){start, target.direction, NO_INDEX, NO_INDEX};
  shadow->distance = target.distance + 0.01f * vertex->radius;  // so that a wall right beside the photon counts
  shadow->target = NO_INDEX;
  shadow->passage = (Passage){path->media, 0.0f};
}
