// Where a ray first meets a particle of one medium.
#include "lights/local.cl"
#include "media/march.cl"
#include "media/uniform.cl"

typedef struct {
  Ray ray;
  Passage passage;
  Vec3 throughput;  // its brighter channels have more say in where it collides
  Sampler sampler;
  Uint vertex;
  Mask seeks_thin_media;  // it is scattered there more often than light is, and weighted for that
} Traveller;

typedef struct {
  Mask happens;
  Float distance;
  Vec3 weight;  // up to there, or else to the ray's end
} Collision;

// One of the places along a ray where grids emit, which stands for all of them.
typedef struct {
  Vec3 hue;     // its emission, over the mean of that
  Float total;  // of those means
  Float distance;
  Uint volume;
} Glow;

INLINE void consider_glow(Glow* glow, Vec3 light, Float distance, uint volume, Float u, Mask lanes) {
  const Float level = average(light);
  lanes &= level > 0.0f;
  glow->total += lanes ? level : (Float)0.0f;
  lanes &= u * glow->total <= level;
  glow->hue = choose(lanes, scale(light, divide(1.0f, level)), glow->hue);
  glow->distance = lanes ? distance : glow->distance;
  glow->volume = lanes ? (Uint)volume : glow->volume;
}

// Delta tracking, weighted where the channels differ so that their sum stays the same (Kutz et al. 2017). The albedo
// is left out. With a shorter `limit`, it takes the same steps as far as that.
OUT_OF_LINE Collision collide_in_grid(const Scene* scene, uint index, const Traveller* traveller, Float limit,
                                      Glow* glow, Mask lanes) {
  const __global VolumeRecord* volume = scene->volumes + index;
  Collision collision = {NO_LANES, limit, splat(1.0f)};
  March march;
  lanes = begin_march(&march, &volume->density, traveller->ray, limit, lanes);
  if (!any_lane(lanes)) return collision;
  const Uint vertex = traveller->vertex + (index << 14);
  march.random = random_bits(traveller->sampler, vertex, DIMENSION_VOLUME);
  Vec2 u = sample_2d(traveller->sampler, vertex, DIMENSION_VOLUME);
  march.random = hash(march.random);
  march.depth = optical_depth(u.x);

  const Float rate = volume->rate * traveller->passage.thinning;
  const Vec3 shares = scale(broadcast(volume->extinction), 1.0f / volume->rate);
  for (uint step = 0; step < MOST_MARCH_STEPS && any_lane(lanes); step++) {
    find_next_brick(scene, volume, &march);
    const Float low = march.brick.low, high = low + march.range;
    const Mask collides = step_through_brick(&march, rate * high, lanes);
    lanes &= collides | (march.t < march.end);
    if (!any_lane(collides)) continue;
    const Mask is_open = volume->is_grey && !volume->emits ? collides & (u.y * high >= low * shares.x) : collides;
    const Float rise = rise_at_collision(scene, volume, &march, collides, is_open);
    const Float fullness = is_open ? divide(low + rise, high) : (Float)1.0f;
    if (volume->emits)
      consider_glow(glow, scale(mul(collision.weight, broadcast(volume->emission)), fullness / volume->rate),
                    march.start + march.t, index, unit_interval(next_bits(&march, collides)), collides);

    const Vec3 real = scale(shares, fullness), say = mul(traveller->throughput, collision.weight);
    const Float chance = volume->is_grey ? real.x : divide(average(mul(say, real)), average(say));
    const Mask is_real = collides & (u.y < chance);
    if (!volume->is_grey) {
      const Vec3 factor = scale(choose(is_real, real, saturate3(sub(splat(1.0f), real))),
                                divide(1.0f, is_real ? chance : 1.0f - chance));
      collision.weight = choose(collides, mul(collision.weight, factor), collision.weight);
    }
    collision.happens |= is_real;
    lanes &= !is_real;
    const Uint bits = next_bits(&march, collides);
    march.depth = collides ? optical_depth(unit_interval(bits)) : march.depth;
    u.y = collides ? unit_interval(bits * 0x915f77f5u) : u.y;
  }
  collision.distance = collision.happens ? march.start + march.t : limit;
  return collision;
}

// Distances along a ray whose angles, as a lamp sees them, are even (Kulla and Fajardo 2012). That cancels the
// inverse square of the distance from the lamp.
typedef struct {
  Float foot, height;  // of the lamp, along and above the ray
  Float first, sweep;  // in turns
} Pivot;

INLINE Pivot choose_pivot(const Scene* scene, Vec3 origin, Vec3 direction, Float length, Float typical, Float u,
                          Mask lanes) {
  Uint light = 0;
  if (HAS_LIGHT_TREE && scene->frame->light_count > 1)
    light = descend_light_tree(scene->light_nodes, 0, add_scaled(origin, direction, typical), &u, 0, lanes).light;
  const Vec3 offset = light_from(scene, index_where(lanes, light), origin).offset;
  const Float foot = dot3(offset, direction);
  const Float height = maximum(root(length_squared(add_scaled(offset, direction, -foot))), 1e-5f);
  const Float first = turns_of(foot, height);
  return (Pivot){foot, height, first, turns_of(foot - length, height) - first};
}

INLINE Float sample_pivot(Pivot pivot, Float u) {
  const Vec2 toward = unit_circle(pivot.first + u * pivot.sweep);
  return pivot.foot - pivot.height * divide(toward.x, toward.y);
}

INLINE Float pivot_pdf(Pivot pivot, Float t) {
  return divide(pivot.height, 2.0f * PI * pivot.sweep * (square(pivot.height) + square(t - pivot.foot)));
}

// The beams in a thin fog would get few of a pixel's samples. This gives them about the root of their share.
INLINE Float eagerness(const Uniform* haze, Float length) {
  const Float depth = average(haze->scattering) * lit_length(smallest(haze->absorption), length);
  return maximum(0.8f * inverse_root(maximum(depth, 1e-4f)), 1.0f);
}

// Only scattering is sampled, by one channel's coefficient, and absorption goes into the weight. Whether the ray is
// scattered goes by that alone, but where it is may go by a lamp instead.
OUT_OF_LINE Collision collide_in_uniform(const Scene* scene, const Uniform* haze, const Traveller* traveller,
                                         Float limit) {
  const Float length = length_within(haze, limit);
  Vec3 scattering = haze->scattering;
  if (any_lane(traveller->seeks_thin_media))
    scattering = choose(traveller->seeks_thin_media, scale(scattering, eagerness(haze, length)), scattering);
  const Vec3 say = scale(traveller->throughput, divide(1.0f / 3, average(traveller->throughput)));
  const Vec2 u = sample_2d(traveller->sampler, traveller->vertex, DIMENSION_MEDIUM);
  const Float rate = u.y < say.x ? scattering.x : u.y < 1.0f - say.z ? scattering.y : scattering.z;
  const Mask happens = haze->is_met & (optical_depth(u.x) < rate * length);
  Float t = happens ? divide(optical_depth(u.x), rate) : length;

  Float by_lamp = 0.0f, lamp_pdf = 0.0f;
  Mask may_pivot = happens & !haze->is_sealed;
  if (HAS_LOCAL_LIGHTS && scene->frame->light_count > 0 && any_lane(may_pivot)) {
    const Ray ray = traveller->ray;
    const Vec2 v = sample_2d(traveller->sampler, traveller->vertex, DIMENSION_PIVOT);
    const Uint random = hash(random_bits(traveller->sampler, traveller->vertex, DIMENSION_PIVOT));
    const Float reach = minimum(length, divide(1.0f, average(scattering)));
    const Pivot pivot = choose_pivot(scene, add_scaled(ray.origin, ray.direction, haze->span.from), ray.direction,
                                     length, reach * unit_interval(random), unit_interval(hash(random)), may_pivot);
    // It is of no use where the lamp is far from the ray, or hidden by the medium.
    may_pivot &= pivot.sweep > 0.02f;
    const Float hidden = average(scattering) * (maximum(pivot.foot, 0.0f) + pivot.height);
    by_lamp = may_pivot ? 0.7f * exponential(-0.5f * hidden) : (Float)0.0f;
    t = v.y < by_lamp ? minimum(maximum(sample_pivot(pivot, v.x), 0.0f), length) : t;
    const Vec3 lit =
        vec3(lit_length(scattering.x, length), lit_length(scattering.y, length), lit_length(scattering.z, length));
    lamp_pdf = may_pivot ? pivot_pdf(pivot, t) * dot3(say, mul(scattering, lit)) : (Float)0.0f;
  }
  const Vec3 density = mul(left_after(scattering, t), choose(happens, scattering, splat(1.0f)));
  const Float pdf = lerp(dot3(say, density), lamp_pdf, by_lamp);
  const Vec3 wanted = mul(left_after(extinction_of(haze), t), choose(happens, haze->scattering, splat(1.0f)));
  const Vec3 weight = scale(wanted, pdf > 0.0f ? divide(1.0f, pdf) : (Float)0.0f);
  return (Collision){happens, happens ? haze->span.from + t : limit, choose(haze->is_met, weight, splat(1.0f))};
}
