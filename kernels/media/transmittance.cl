// The share of light that gets through the media along a ray.
#include "media/march.cl"
#include "media/uniform.cl"

// A ray that has less left plays roulette.
#define FAINT_TRANSMITTANCE 0.25f

// Residual ratio tracking (Novák et al. 2014): each brick's lowest density is integrated exactly, and only the rest is
// sampled. So a brick of one value takes one step.
OUT_OF_LINE Vec3 grid_transmittance(const Scene* scene, const __global VolumeRecord* volume, const Ray* ray,
                                    Float distance, Float thinning, Uint random, Mask lanes) {
  March march;
  const Mask meets = begin_march(&march, &volume->density, *ray, distance, lanes);
  const Vec3 extinction = scale(broadcast(volume->extinction), thinning);
  const Float rate = largest(extinction), least = smallest(extinction);
  lanes = meets & (rate > 0.0f);
  if (!any_lane(lanes)) return splat(1.0f);
  const Vec3 shares = scale(extinction, divide(1.0f, rate));
  march.random = random;
  const Float end_of_luck = FAINT_TRANSMITTANCE * unit_interval(hash(~random));
  march.depth = optical_depth(unit_interval(next_bits(&march, lanes)));

  const Mask counts = lanes;
  Vec3 sampled = splat(1.0f);
  Float integral = 0.0f, bound = 1.0f;  // the second is no less than any channel of the result
  for (uint step = 0; step < MOST_MARCH_STEPS && any_lane(lanes); step++) {
    find_next_brick(scene, volume, &march);
    const Float before = march.t;
    const Mask collides = step_through_brick(&march, rate * march.range, lanes);
    integral += march.brick.low * (march.t - before);
    if (any_lane(collides)) {
      const Float share = divide(rise_at_collision(scene, volume, &march, collides, collides), march.range);
      sampled = choose(collides, mul(sampled, saturate3(add_scaled(splat(1.0f), shares, -share))), sampled);
      march.depth = collides ? optical_depth(unit_interval(next_bits(&march, collides))) : march.depth;
    }
    bound = largest(sampled) * exponential(-least * integral);
    lanes &= (bound > end_of_luck) & (march.t < march.end);
  }
  const Float gain = bound > end_of_luck ? maximum(divide(FAINT_TRANSMITTANCE, bound), 1.0f) : (Float)0.0f;
  return choose(counts, scale(mul(sampled, left_after(extinction, integral)), gain), splat(1.0f));
}

INLINE Vec3 transmittance_of_media(const Scene* scene, Ray ray, Float distance, Passage passage, Uint random,
                                   Mask lanes) {
  lanes &= passage.thinning > 0.0f;
  if (!any_lane(lanes)) return splat(1.0f);
  const Uniform haze = uniform_along(scene, ray, distance, passage, lanes);
  Vec3 passed = uniform_transmittance(&haze, distance);
  for (uint i = 0; i < VOLUME_COUNT(scene); i++) {
    const __global VolumeRecord* volume = scene->volumes + i;
    random = hash(random + 1u);
    passed = mul(passed, grid_transmittance(scene, volume, &ray, distance, passage.thinning, random,
                                            is_in_volume(volume, &haze, lanes & !is_black(passed))));
  }
  return passed;
}
