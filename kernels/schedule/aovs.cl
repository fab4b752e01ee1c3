// Each lane takes all the AOV samples of one pixel in order, so the sums do not depend on how the work is split.
#define HAS_STEADY_KEY 1
#include "path/aov.cl"
#include "path/camera.cl"
#include "schedule/pixel_order.cl"

#define AOV_SAMPLES 64u
// Behind everything, yet finite, so that a compositor's arithmetic makes no NaN of it.
#define BACKGROUND_DEPTH 1e30f

// Rays start on a plane ahead of the camera. This is how far they have come by then.
INLINE Float head_start(__constant CameraRecord* camera, Vec3 direction) {
  if (HAS_PANORAMA) return 0.0f;
  const Vec3 forward = cross3(broadcast(camera->up), broadcast(camera->right));
  return (camera->origin_per_lens - 1.0f) / camera->direction_per_lens / dot3(direction, forward);
}

INLINE void store_mean(__global float* image, uint pixel, Vec3 sum, uint lane) {
  vstore3(vector_at(sum, lane) * (1.0f / AOV_SAMPLES), pixel, image);
}

__kernel void render_aovs(SCENE_PARAMETERS, __constant CameraRecord* pinhole, const __global uint* tiles,
                          __global float* albedos, __global float* normals, __global float* depths,
                          __global uint* objects, uint is_only_central, uint first_slot, uint slot_count) {
  Uint stalls = 0;
  const Scene scene = STREAMED_SCENE_FROM_PARAMETERS(&stalls);
  const Uint slots = (uint)get_global_id(0) * LANES + LANE_INDEX;
  const Mask lanes = unfinished_items(scene.paging, first_slot + slots, slots < slot_count);
  if (!any_lane(lanes)) return;
  Uint pixels = 0;
  Float x = 0.0f, y = 0.0f;
  FOR_EACH_LANE(lane, lanes) {
    const uint2 pixel = pixel_in_slot(frame, tiles, first_slot + uint_at(slots, lane));
    set_uint(&pixels, lane, pixel.y * frame->width + pixel.x);
    set_float(&x, lane, (float)pixel.x);
    set_float(&y, lane, (float)pixel.y);
  }

  // One more sample than the mean takes goes through the pixel's centre. Sharing the loop halves the code to compile.
  Vec3 albedo = splat(0.0f), normal = splat(0.0f);
  for (uint index = is_only_central ? AOV_SAMPLES : 0; index <= AOV_SAMPLES; index++) {
    const bool is_central = index == AOV_SAMPLES;
    const Sampler sampler = {pixel_key(pixels, frame->seed), index};
    Vec2 offset = {0.0f, 0.0f};
    if (!is_central) offset = pixel_offset(&frame->camera, x, y, sampler);
    const Ray ray = camera_ray(is_central ? pinhole : &frame->camera, x, y, offset, sampler);
    const Aovs aovs =
        trace_aovs(&scene, ray, sampler, is_central ? 1u : min(frame->max_depth, MOST_AOV_SEGMENTS), is_central, lanes);
    if (!is_central) {
      const Mask finite = is_finite(average(aovs.albedo) + average(aovs.normal));
      albedo = choose(finite, add(albedo, aovs.albedo), albedo);
      normal = choose(finite, add(normal, aovs.normal), normal);
      continue;
    }
    const Float depth = (head_start(pinhole, ray.direction) + aovs.distance) * frame->scene_unit;
    FOR_EACH_LANE(lane, finish_items(scene.paging, first_slot + slots, lanes)) {
      const uint pixel = uint_at(pixels, lane), object = uint_at(aovs.object, lane);
      store_mean(albedos, pixel, albedo, lane);
      store_mean(normals, pixel, normal, lane);
      depths[pixel] = object != 0 ? float_at(depth, lane) : BACKGROUND_DEPTH;
      objects[pixel] = object;
    }
  }
}
