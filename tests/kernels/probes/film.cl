#include "math/gather.cl"
#include "path/finish.cl"
#include "schedule/pixel_order.cl"

// Gives the column and row of each slot.
__kernel void list_pixels(__constant FrameRecord* frame, const __global uint* tiles, __global uint2* pixels) {
  pixels[get_global_id(0)] = pixel_in_slot(frame, tiles, get_global_id(0));
}

// Adds samples to pixel 0, a lane each. The input is their green; red and blue are 1.
__kernel void add_samples(const __global float* greens, __global uint* film, __global uint* counters) {
  const Float green = gather_float(greens, (uint)get_global_id(0) * LANES + LANE_INDEX);
  const PathState path = {.radiance = vec3(1.0f, green, 1.0f)};
  PixelSum sum = {.covered = 0};
  finish_path(&path, 1.0f, (Splat){1.0f, 0.0f, 0.0f}, &sum, counters, ALL_LANES);
  FOR_EACH_LANE(lane, ALL_LANES) flush_pixel(film, 0, &sum, lane);
}
