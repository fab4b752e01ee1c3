// Shares a caustic out between photons and the camera paths that find its light by themselves, by the power heuristic
// (Georgiev et al. 2012, Hachisuka et al. 2012).
//
// A path gathers photons at the last vertex that scatters broadly. If none does, it is a glint: then it gathers at the
// last vertex that can, since a light sample could not reach past what follows. A path's `catchment` is the area of
// that gather times the projected solid angle that the direction from there stands for. It is negative until a sharp
// scattering has followed, and 0 before any such vertex. Its lowest bit says that the vertex was broad.
#include "caustics/aim.cl"
#include "caustics/cells.cl"
#include "lights/lights.cl"

INLINE bool has_photons(const Scene* scene) { return HAS_CAUSTICS && scene->frame->caustics.source_count > 0; }

INLINE Uint epoch_of(const Scene* scene, Sampler sampler) {
  const uint only = scene->frame->caustics.only_epoch;
  return only != NO_INDEX ? (Uint)only : sampler.index / (uint)SAMPLES_PER_EPOCH;
}

// The catchment of a diffuse surface.
INLINE Float plain_catchment(Float radius) { return square(PI * radius); }

typedef struct {
  Float radius;  // which gives the level of the index
  Float widest;  // in a dense medium, light changes within a shorter way than that
  Float catchment;
} GatherSize;

// Photons and paths agree on it. In a medium, the ball's volume counts as an area by how closely photons come to rest
// along their rays, which is guessed at.
INLINE GatherSize gather_size(const Scene* scene, Uint epoch, Vec3 position, Uint medium, Mask in_medium) {
  const Float radius = ideal_radius(&scene->frame->caustics, epoch, position, in_medium);
  if (!HAS_VOLUMES || !any_lane(in_medium)) return (GatherSize){radius, INFINITY, plain_catchment(radius)};
  medium = index_where(in_medium, medium);
  const Float density =
      average(add(GATHER_ROW(scene->media, medium, absorption).xyz, GATHER_ROW(scene->media, medium, scattering).xyz));
  const Float widest = in_medium ? divide(0.3f, maximum(density, 1e-9f)) : (Float)INFINITY,
              ball = minimum(radius, widest);
  return (GatherSize){radius, widest,
                      plain_catchment(ball) * (in_medium ? (8.0f / 3) * ball * maximum(density, 1.0f) : (Float)1.0f)};
}

INLINE Mask is_past_broad_vertex(Float catchment) { return has_flag(as_Uint(catchment), 1u); }
INLINE Float marked_catchment(Float catchment, Mask is_broad) {
  return as_Float((as_Uint(catchment) & ~1u) | count_if(is_broad));
}

INLINE Float photon_share(Float odds) { return mis_weight(odds, 1.0f); }

// NO_INDEX if no photons come from there.
INLINE Uint source_of_light(const Scene* scene, Uint light, Vec3 toward, Mask lanes) {
  Uint column = 0, row = 0, found = NO_INDEX;
  const Mask on_map = light == (uint)MAP_LIGHT;
  if (SAMPLES_ENVIRONMENT && any_lane(lanes & on_map)) {
    const Vec2 position = environment_position(scene, toward);
    column = cell_index(position.x, scene->frame->environment.columns);
    row = cell_index(position.y, scene->frame->environment.rows);
  }
  for (uint i = 0; i < scene->frame->caustics.source_count; i++) {
    const __global PhotonSourceRecord* source = scene->photon_sources + i;
    const Mask in_spot = (column >= source->first_column) & (column < source->end_column) & (row >= source->first_row) &
                         (row < source->end_row);
    found =
        (lanes & (light >= source->first_light) & (light < source->end_light) & (!on_map | in_spot)) ? (Uint)i : found;
  }
  return found;
}

// The share that is left to a path which sees a light from `position`. `light` is a LightNumber, or NO_INDEX.
OUT_OF_LINE Float share_beside_photons(const Scene* scene, Float catchment, Uint light, Mask is_delta, Vec3 position,
                                       Vec3 toward, Mask lanes) {
  const Uint index = source_of_light(scene, light, toward, lanes);
  lanes = index != NO_INDEX;
  if (!any_lane(lanes)) return 1.0f;
  const Source source = source_from(scene, index_where(lanes, index));
  const Float density = aimed_density(scene, &source, position, negate(toward), lanes);
  const Float odds = is_delta ? (Float)CERTAIN_ODDS : minimum(catchment * density, CERTAIN_ODDS);
  return density > 0.0f ? mis_weight(1.0f, odds) : (Float)1.0f;
}

// As weighted_background.
INLINE Vec3 background_beside_photons(const Scene* scene, Ray ray, Float scatter_pdf, Float catchment, Mask lanes) {
  Vec3 radiance = splat(0.0f);
  for (uint i = 0; i <= (HAS_SUNS ? scene->frame->sun_count : 0); i++) {
    const Vec3 part = i == 0 ? weighted_map(scene, ray.direction, scatter_pdf)
                             : weighted_sun(scene->suns[i - 1], ray.direction, scatter_pdf);
    const Mask shared = lanes & !is_black(part);
    Float share = 1.0f;
    if (any_lane(shared))
      share = share_beside_photons(scene, catchment, MAP_LIGHT + i, NO_LANES, ray.origin, ray.direction, shared);
    radiance = add_scaled(radiance, part, share);
  }
  return radiance;
}
