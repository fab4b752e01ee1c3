// A path's ray through all the media that it meets. Each medium has a collision of its own, and the nearest counts.
#include "media/collision.cl"

typedef struct {
  Mask scatters;
  Float distance;
  Vec3 weight;   // multiplies the throughput
  Vec3 emitted;  // on the way
  Float anisotropy;
  Mask is_sealed;
} Flight;

typedef struct {
  Uint medium;    // that has the nearest collision: a volume, their count for the uniform medium, or NO_INDEX
  Mask is_stale;  // the media before it have weights, which were for a longer way
} Nearest;

INLINE void join_collision(Flight* flight, Nearest* nearest, Collision collision, uint medium) {
  nearest->is_stale |= collision.happens & !is_black(sub(flight->weight, splat(1.0f)));
  nearest->medium = collision.happens ? (Uint)medium : nearest->medium;
  flight->weight = choose(collision.happens, collision.weight, mul(flight->weight, collision.weight));
  flight->distance = collision.distance;
  flight->scatters |= collision.happens;
}

INLINE Vec3 light_of_glow(const Scene* scene, const Glow* glow, const Uniform* haze, const Traveller* traveller,
                          Uint random, Mask lanes) {
  if (!any_lane(lanes)) return splat(0.0f);
  const Vec3 point = add_scaled(traveller->ray.origin, traveller->ray.direction, glow->distance);
  Vec3 light = scale(mul(glow->hue, uniform_transmittance(haze, glow->distance)), glow->total);
  for (uint i = 0; i < VOLUME_COUNT(scene); i++)
    if (any_lane(lanes & (glow->volume == i)))
      light = choose(
          glow->volume == i,
          mul(light, color_in_grid(scene, &scene->volumes[i].glow, point, random, lanes & (glow->volume == i))), light);
  return choose(lanes, light, splat(0.0f));
}

INLINE void scatter_in_grid(const Scene* scene, const __global VolumeRecord* volume, const Traveller* traveller,
                            Uint random, Flight* flight, Mask lanes) {
  Vec3 albedo = broadcast(volume->albedo);
  if (volume->tint.channels != 0) {
    const Vec3 point = add_scaled(traveller->ray.origin, traveller->ray.direction, flight->distance);
    albedo = mul(albedo, saturate3(color_in_grid(scene, &volume->tint, point, random, lanes)));
  }
  const Mask is_thinned = lanes & (traveller->passage.thinning < 1.0f);
  if (any_lane(is_thinned)) {
    const Float stands_for = divide(1.0f, square(traveller->passage.thinning));
    albedo = choose(is_thinned,
                    vec3(to_the_power(albedo.x, stands_for), to_the_power(albedo.y, stands_for),
                         to_the_power(albedo.z, stands_for)),
                    albedo);
  }
  flight->weight = choose(lanes, mul(flight->weight, albedo), flight->weight);
  flight->anisotropy = lanes ? (Float)volume->anisotropy : flight->anisotropy;
}

// The ray ends at `distance` unless it is scattered.
INLINE Flight fly(const Scene* scene, const Traveller* traveller, Float distance, Mask lanes) {
  const Uniform haze = uniform_along(scene, traveller->ray, distance, traveller->passage, lanes);
  Flight flight = {NO_LANES, distance, splat(1.0f), splat(0.0f), haze.anisotropy, haze.is_sealed};
  Nearest nearest = {NO_INDEX, NO_LANES};
  Glow glow = {.total = 0.0f};
  const uint count = VOLUME_COUNT(scene);
  for (uint i = 0; i < count; i++) {
    const Mask meets = is_in_volume(scene->volumes + i, &haze, lanes);
    join_collision(&flight, &nearest, collide_in_grid(scene, i, traveller, flight.distance, &glow, meets), i);
  }

  // The uniform medium dims what is emitted exactly, so its own collision does not cut that short.
  const Uint random =
      HAS_GRIDDED_MEDIA ? hash(~random_bits(traveller->sampler, traveller->vertex, DIMENSION_VOLUME)) : (Uint)0;
  const Mask glows = (glow.total > 0.0f) & (glow.distance <= flight.distance);
  flight.emitted =
      add(uniform_emission(&haze, flight.distance), light_of_glow(scene, &glow, &haze, traveller, hash(random), glows));
  if (any_lane(haze.is_met))
    join_collision(&flight, &nearest, collide_in_uniform(scene, &haze, traveller, flight.distance), count);

  for (uint i = 0; i < count && any_lane(flight.scatters); i++) {
    const __global VolumeRecord* volume = scene->volumes + i;
    const Mask again = is_in_volume(volume, &haze, nearest.is_stale & (nearest.medium > i));
    if (!volume->is_grey && any_lane(again))
      flight.weight = mul(flight.weight, collide_in_grid(scene, i, traveller, flight.distance, &glow, again).weight);
    if (any_lane(nearest.medium == i)) scatter_in_grid(scene, volume, traveller, random, &flight, nearest.medium == i);
  }
  return flight;
}
