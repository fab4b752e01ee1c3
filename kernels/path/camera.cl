// The pixel filter and the lens.
#include "math/sampler.cl"
#include "path/splat.cl"
#include "shapes/ray.cl"
#include "shared/frame_records.h"

INLINE Vec2 on_circle(Float radius, Float turns) {
  const Vec2 direction = unit_circle(turns);
  return (Vec2){direction.x * radius, direction.y * radius};
}

INLINE Float sample_tent(Float u) {
  const Float centered = 2.0f * u - 1.0f;
  return with_sign_of(1.0f - safe_root(1.0f - absolute(centered)), centered);
}

INLINE Vec2 sample_gaussian(float sigma, Vec2 u) {
  const float mass_within_3_sigma = 0.98889100f;
  return on_circle(sigma * safe_root(-2.0f * logarithm(1.0f - mass_within_3_sigma * u.x)), u.y);
}

// An offset from the pixel's centre, distributed as the filter, so that every sample has weight 1 and one pixel.
INLINE Vec2 sample_filter(uint filter, Vec2 u) {
  if (filter == FILTER_BOX) return (Vec2){u.x - 0.5f, u.y - 0.5f};
  if (filter == FILTER_TENT) return (Vec2){sample_tent(u.x), sample_tent(u.y)};
  return sample_gaussian(0.5f, u);
}

// Mitsuba's scenes have the tent, and their edge pixels show nothing from beyond the frame. An eighth of it lies there.
INLINE Float within_frame(Float u, Float pixel, float half_size) {
  return lerp(pixel < 0.5f ? (Float)0.125f : (Float)0.0f, pixel > 2.0f * half_size - 1.5f ? (Float)0.875f : (Float)1.0f,
              u);
}

// For the pixel in column x and row y, counted from the top left.
INLINE Vec2 pixel_offset(__constant CameraRecord* camera, Float x, Float y, Sampler sampler) {
  if (camera->filter == FILTER_PAIRED) return (Vec2){0.5f - to_float(truncate(x) & 1u), 0.0f};
  Vec2 u = sample_2d(sampler, 0, DIMENSION_PIXEL);
  if (camera->filter == FILTER_TENT)
    u = (Vec2){within_frame(u.x, x, camera->half_width), within_frame(u.y, y, camera->half_height)};
  return sample_filter(camera->filter, u);
}

// The same for a path. Splatting blurs by the tent, and a narrow Gaussian makes up the rest of the wider one.
INLINE Vec2 path_offset(__constant FrameRecord* frame, Float x, Float y, Sampler sampler) {
  if (!splats(frame)) return pixel_offset(&frame->camera, x, y, sampler);
  const Vec2 offset = splat_offset(frame, x, y, sampler.index);
  if (frame->camera.filter == FILTER_TENT) return offset;
  const Vec2 rest = sample_gaussian(0.273f, sample_2d(sampler, 0, DIMENSION_PIXEL));
  return (Vec2){offset.x + rest.x, offset.y + rest.y};
}

// Longitude runs across the picture and latitude down it, from the view's direction in the middle.
INLINE Vec3 panorama_direction(__constant CameraRecord* camera, Float x, Float y) {
  const Vec2 round = unit_circle(0.5f + x * (0.5f / camera->half_width)),
             down = unit_circle(0.5f + y * (0.25f / camera->half_height));
  const Vec3 behind =
      add_scaled(scale(broadcast(camera->direction), round.x), unit(broadcast(camera->direction_per_x)), round.y);
  return unit(add_scaled(scale(behind, down.x), broadcast(camera->up), down.y));
}

INLINE Ray camera_ray(__constant CameraRecord* camera, Float x, Float y, Vec2 offset, Sampler sampler) {
  x = (x + (0.5f - camera->half_width)) + offset.x;
  y = (y + (0.5f - camera->half_height)) + offset.y;
  if (HAS_PANORAMA) return (Ray){broadcast(camera->origin), panorama_direction(camera, x, y), FROM_CAMERA, NO_INDEX};
  Vec3 origin = add_scaled(broadcast(camera->origin), broadcast(camera->origin_per_x), x);
  origin = add_scaled(origin, broadcast(camera->origin_per_y), y);
  Vec3 direction = add_scaled(broadcast(camera->direction), broadcast(camera->direction_per_x), x);
  direction = add_scaled(direction, broadcast(camera->direction_per_y), y);

  if (camera->aperture > 0.0f) {
    const Vec2 u = sample_2d(sampler, 0, DIMENSION_LENS);
    const Vec2 disc = on_circle(camera->aperture * root(u.x), u.y);
    const Vec3 lens = add_scaled(scale(broadcast(camera->right), disc.x), broadcast(camera->up), disc.y);
    origin = add_scaled(origin, lens, camera->origin_per_lens);
    direction = add_scaled(direction, lens, camera->direction_per_lens);
  }
  return (Ray){origin, unit(direction), FROM_CAMERA, NO_INDEX};
}
