// Where a path goes from a vertex, and whether it goes on at all.
#include "caustics/weights.cl"
#include "path/trail.cl"
#include "path/vertex.cl"

// From the guide's lobes or the material. The weight and the pdf are as if it came from the material.
INLINE Scatter sample_direction(const Scene* scene, const Vertex* vertex, Vec2 u, Float extra, Mask lanes,
                                Mask* through) {
  Mask by_guide = NO_LANES;
  if (is_guided(scene)) {
    const DiffuseChoice diffuse = vertex->diffuse;
    const Float share = vertex->guide.share, rest = reuse(u.x, diffuse.start, diffuse.chance);
    lanes &= (u.x >= diffuse.start) & (u.x < diffuse.start + diffuse.chance);
    by_guide = lanes & (rest < share);
    u.x = by_guide ? reuse(rest, 0.0f, share)
          : lanes  ? minimum(diffuse.start + diffuse.chance * reuse(rest, share, 1.0f - share), BELOW_ONE)
                   : u.x;
  }
  const Scatter next = sample_bsdf(vertex->bsdf, u, extra, through);
  if (!HAS_GUIDING || !any_lane(by_guide)) return next;
  const Vec3 direction = guided_direction(scene, &vertex->guide, u);
  *through = by_guide ? dot3(direction, vertex->bsdf->basis.z) < 0.0f : *through;
  return choose_scatter(by_guide, scatter_toward(direction, evaluate_bsdf(vertex->bsdf, direction), ALL_LANES, 1.0f),
                        next);
}

INLINE void weigh_by_guide(const Scene* scene, const Vertex* vertex, Scatter* next, Mask lanes, Choices* choices) {
  const Float own = next->pdf;
  next->pdf = pdf_with_guide(scene, vertex, next->direction, own, lanes);
  next->weight = choose(own > 0.0f, scale(next->weight, divide(own, next->pdf)), next->weight);
  if (!keeps_trails(scene)) return;
  choices->diffuse_pdf = diffuse_pdf(vertex, next->direction);
  choices->diffuse_share = own > 0.0f
                               ? saturate(1.0f - divide(own - vertex->diffuse.chance * choices->diffuse_pdf, next->pdf))
                               : (Float)0.0f;
}

INLINE Float next_catchment(const PathState* path, const Vertex* vertex, const Scatter* next) {
  const Float cosine = dot3(next->direction, vertex->bsdf->basis.z);
  const Mask sharp = is_sharp(&vertex->gloss, largest(next->weight) * next->pdf, cosine, next->pdf);
  const Mask gathers = vertex->gloss.receives & (next->pdf > 0.0f) & (!is_past_broad_vertex(path->catchment) | !sharp);
  const Float anew = -vertex->catchment * divide(even_pdf(vertex, cosine), next->pdf);
  return gathers ? marked_catchment(anew, !sharp) : sharp ? absolute(path->catchment) : (Float)0.0f;
}

// Glass that is rougher blurs too much to stand for transparency.
#define ROUGHEST_SEE_THROUGH 0.15f

// Only a path that `has_depth_left` may do more than pass.
INLINE void scatter(const Scene* scene, PathState* path, const Vertex* vertex, const Material* material,
                    Mask has_depth_left, Choices* choices) {
  Mask through;
  Scatter next =
      sample_direction(scene, vertex, sample_2d(path->sampler, path->depth, DIMENSION_SCATTER),
                       random_1d(path->sampler, path->depth, DIMENSION_SCATTER_EXTRA), path->alive, &through);
  const Mask passes = passes_clear_wall(material, &next, through);
  if (has_photons(scene)) path->catchment = passes ? path->catchment : next_catchment(path, vertex, &next);
  if (is_guided(scene)) weigh_by_guide(scene, vertex, &next, path->alive, choices);
  if (HAS_SEE_THROUGH) {
    const Mask is_clear = has_flag(material->flags, MATERIAL_SOLID | MATERIAL_THIN_WALLED) &
                          !is_translucent(vertex->bsdf) &
                          ((next.pdf == 0.0f) | (roughness_at(scene, &material->point) <= ROUGHEST_SEE_THROUGH));
    path->sees_through &= count_if(through & is_clear);
  }
  if (HAS_MEDIA || HAS_CLEAR_WALLS) {
    // A light sample's shadow ray has passed the wall at no cost either.
    const Mask is_free = (vertex->boundary->is_unseen | (passes & (path->scatter_pdf > 0.0f))) &
                         (path->free_segments < MOST_FREE_SEGMENTS);
    path->free_segments += count_if(is_free);
    path->alive &= has_depth_left | is_free;
  }
  if (HAS_CLEAR_WALLS) {
    path->run_up = passes ? path->run_up + vertex->surface->hit.distance : (Float)0.0f;
    next.direction = choose(passes, path->ray.direction, next.direction);
    next.pdf = passes ? path->scatter_pdf : next.pdf;
  }
  if (HAS_MEDIA) path->media = media_after(vertex->boundary, through);
  path->ray = leave_boundary(vertex->surface, vertex->boundary, next.direction, through);
  path->throughput = mul(path->throughput, next.weight);
  path->scatter_pdf = HAS_VOLUMES ? (vertex->is_sealed ? (Float)0.0f : next.pdf) : next.pdf;
  path->eta *= next.eta;
  if (HAS_GLOSS || HAS_BUMP || HAS_GUIDING || HAS_VOLUMES) path->alive &= largest(path->throughput) > 0.0f;
}

// A path plays once its throughput times this is below 1. Tuned for time to equal noise: closed rooms are best near 2.5
// and open scenes near 5, and 1 costs up to 40 % more.
#define ROULETTE_PATIENCE 4.0f
#define SEGMENTS_BEFORE_ROULETTE 2u

// Ends dim paths at random, and strengthens the survivors to make up for them. A guided path is dim just where it heads
// for light, so it goes by what paths from its cell have found.
INLINE void play_roulette(const Scene* scene, PathState* path, const Vertex* vertex, Choices* choices) {
  // The dimming on entering glass is undone on leaving it, so it is left out.
  Float survival = largest(path->throughput) * square(path->eta) * ROULETTE_PATIENCE;
  if (is_guided(scene)) survival = is_in_medium(vertex) ? survival : vertex->survival;
  const Mask plays = (path->depth >= SEGMENTS_BEFORE_ROULETTE) & (survival < 1.0f);
  choices->survives = !plays | (random_1d(path->sampler, path->depth, DIMENSION_ROULETTE) < survival);
  path->alive &= choices->survives;
  path->throughput = choose(plays, scale(path->throughput, divide(1.0f, survival)), path->throughput);
}
