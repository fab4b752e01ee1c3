// Traces a range of the store's photons, one to a lane. Each has a record of its own, whether it comes to rest or not.
#include "path/photon.cl"

typedef struct {
  __global PhotonRecord* traced;
  __global uint *links, *counts;  // as build/photon_index.cl takes them
  __global float4* aims;  // unless null, photons are only tried: this gets their point of the square and its density
} PhotonOutput;

INLINE Uint source_of_photon(const Scene* scene, Uint number) {
  Uint source = 0;
  for (uint i = 1; i < scene->frame->caustics.source_count; i++)
    source += count_if(number >= scene->photon_sources[i].first_photon);
  return source;
}

// A source's photons are one Sobol sequence through all epochs, so that each epoch fills the gaps of those before.
INLINE Sampler photon_sampler(const Scene* scene, Uint source, Uint epoch, Uint number, Uint count) {
  return (Sampler){pixel_key(~(source + (mul_hi(epoch, count) << 8)), scene->frame->seed), epoch * count + number};
}

INLINE Media media_of_lamp(const Scene* scene, Uint lamp, Mask lanes) {
  const Media none = {0, 0};
  if (!HAS_MEDIA || !scene->frame->caustics.has_lamp_media) return none;
  lanes &= lamp != NO_INDEX;
  const Uint first = 2u * index_where(lanes, lamp);
  return choose_media(lanes, (Media){gather_uint(scene->lamp_media, first), gather_uint(scene->lamp_media, first + 1u)},
                      none);
}

OUT_OF_LINE void trace_lanes(const Scene* scene, PhotonOutput output, Uint items, Uint places, Mask lanes) {
  __constant CausticsRecord* caustics = &scene->frame->caustics;
  const Uint epoch = caustics->first_epoch + places / caustics->photon_count, number = places % caustics->photon_count;
  const Source source = source_from(scene, source_of_photon(scene, number));
  const Row numbers = GATHER_ROW(scene->photon_sources, source.index, first_light);
  const Sampler sampler =
      photon_sampler(scene, source.index, epoch, number - as_Uint(numbers.xyz.z), as_Uint(numbers.w));

  Vec2 u = sample_2d(sampler, 0, DIMENSION_AIM);
  const Float density = descend_glow_tree(scene->photon_aims, source.aim, &u, true, lanes);
  const Emission emission = emit(scene, &source, (Vec2){2.0f * u.x - 1.0f, 2.0f * u.y - 1.0f}, sampler, lanes);
  Photon photon = {.ray = emission.ray,
                   .sampler = sampler,
                   .media = media_of_lamp(scene, emission.lamp, lanes),
                   .flux = scale(emission.flux, divide(1.0f, density * to_float(as_Uint(numbers.w)))),
                   .epoch = epoch,
                   .segments = 1,
                   .alive = lanes & (largest(emission.flux) > 0.0f)};
  const Landing landing = follow_photon(scene, &photon);
  lanes = finish_items(scene->paging, items, lanes);

  const Float odds =
      emission.is_delta ? (Float)CERTAIN_ODDS : minimum(landing.catchment * source.density * density, CERTAIN_ODDS);
  const Vec3 flux = scale(landing.flux, output.aims ? (Float)1.0f : photon_share(odds));
  const Mask rests = lanes & (landing.weight > 0.0f) & (largest(flux) > 0.0f) & is_finite(average(flux));
  __global float4* rows = (__global float4*)output.traced;
  scatter_row(rows, 2u * places, (Row){landing.position, as_Float(landing.arrival)}, rests);
  scatter_row(rows, 2u * places + 1u, (Row){flux, odds}, rests);
  if (output.aims) {
    scatter_row(output.aims, places, (Row){{u.x, u.y, density}, rests ? (Float)1.0f : (Float)0.0f}, lanes);
    return;
  }
  const Uint slots = rests
                         ? slot_of(caustics, epoch, cell_of_photon(caustics, epoch, landing.position, landing.arrival))
                         : (Uint)NO_INDEX;
  FOR_EACH_LANE(lane, lanes) output.links[uint_at(places, lane)] = uint_at(slots, lane);
  FOR_EACH_LANE(lane, rests) atomic_inc(output.counts + uint_at(slots, lane));
}

// Sources differ in cost, so blocks of photons are taken `stride` apart. One dispatch then predicts the next.
__kernel void trace_photons(uint first, uint count, SCENE_PARAMETERS, uint total, uint stride,
                            __global PhotonRecord* traced, __global uint* links, __global uint* counts,
                            __global float4* aims, uint is_trial) {
  Uint stalls = 0;
  const Scene scene = STREAMED_SCENE_FROM_PARAMETERS(&stalls);
  const Uint items = (uint)get_global_id(0) * LANES + LANE_INDEX;
  const uint size = PHOTONS_PER_BLOCK, blocks = (total + size - 1) / size;
  const Uint places = (first + items) / size * stride % blocks * size + (first + items) % size;
  const Mask lanes = unfinished_items(scene.paging, first + items, (items < count) & (places < total));
  const PhotonOutput output = {traced, links, counts, is_trial ? aims : 0};
  if (any_lane(lanes)) trace_lanes(&scene, output, first + items, places, lanes);
}
