// The uniform medium that a ray is in: that of a solid, or else the fog.
#include "lobes/media.cl"
#include "media/span.cl"

// After so many scatterings, the media grow thinner for a path, by half every so many more. It then gets out of any
// medium in a bounded time, and what it loses on the way is scaled as diffusion has it, so no energy is lost or made.
#define EXACT_SCATTERINGS 1024u
#define SCATTERINGS_PER_HALVING 96.0f
#define MOST_SCATTERINGS 3072u

// What a ray needs to know of its path to cross media.
typedef struct {
  Media media;
  Float thinning;  // multiplies their densities; a shadow ray with 0 passes them freely
} Passage;

INLINE Float thinning_after(Uint scatterings) {
  if (!any_lane(scatterings > EXACT_SCATTERINGS)) return 1.0f;
  const Float halvings = (to_float(scatterings) - EXACT_SCATTERINGS) * (1.0f / SCATTERINGS_PER_HALVING);
  return scatterings > EXACT_SCATTERINGS ? exponential(-M_LN2_F * halvings) : (Float)1.0f;
}

typedef struct {
  Vec3 scattering, absorption, emission;
  Float anisotropy;
  Span span;
  Uint filling;
  Mask is_sealed;
  Mask is_met;  // the ray goes through some of it, and it does something
} Uniform;

INLINE Uniform uniform_along(const Scene* scene, Ray ray, Float distance, Passage passage, Mask lanes) {
  if (!HAS_UNIFORM_MEDIA) return (Uniform){.is_met = NO_LANES};
  const Uint index = index_where(lanes, current_medium(passage.media));
  const Row absorption = GATHER_ROW(scene->media, index, absorption),
            scattering = GATHER_ROW(scene->media, index, scattering);
  const Row emission = GATHER_ROW(scene->media, index, emission), traits = GATHER_ROW(scene->media, index, substance);
  const Float thickening = divide(1.0f, passage.thinning);
  Uniform haze = {scale(scattering.xyz, passage.thinning),
                  scale(absorption.xyz, thickening),
                  scale(emission.xyz, thickening),
                  scattering.w,
                  {0.0f, distance < INFINITY           ? distance
                         : as_Uint(traits.xyz.z) != 0u ? (Float)ENDLESS
                                                       : (Float)0.0f},
                  as_Uint(emission.w),
                  as_Uint(traits.w) != 0u};
  lanes &= largest(add(add(scattering.xyz, absorption.xyz), emission.xyz)) > 0.0f;
  const Mask in_fog = lanes & (index == 0u);
  if (any_lane(in_fog)) {
    const Span box = span_in_box(ray.origin, finite_reciprocals(ray.direction), scene->frame->fog_lower,
                                 scene->frame->fog_upper, distance);
    haze.span = (Span){in_fog ? box.from : haze.span.from, in_fog ? box.to : haze.span.to};
  }
  haze.is_met = lanes & (haze.span.from < haze.span.to);
  return haze;
}

INLINE Vec3 extinction_of(const Uniform* haze) { return add(haze->scattering, haze->absorption); }

// Of the ray within the medium, up to `distance`.
INLINE Float length_within(const Uniform* haze, Float distance) {
  return maximum(minimum(distance, haze->span.to) - haze->span.from, 0.0f);
}

INLINE Vec3 uniform_transmittance(const Uniform* haze, Float distance) {
  if (!any_lane(haze->is_met)) return splat(1.0f);
  return choose(haze->is_met, left_after(extinction_of(haze), length_within(haze, distance)), splat(1.0f));
}

// The integral of the transmittance along so much of a ray.
INLINE Float lit_length(Float extinction, Float length) {
  const Float depth = extinction * length;
  return depth < 0.01f ? length * (1.0f - 0.5f * depth) : divide(1.0f - exponential(-depth), extinction);
}

INLINE Vec3 uniform_emission(const Uniform* haze, Float distance) {
  const Mask lanes = haze->is_met & !is_black(haze->emission);
  if (!any_lane(lanes)) return splat(0.0f);
  const Vec3 extinction = extinction_of(haze);
  const Float length = length_within(haze, distance);
  const Vec3 lengths =
      vec3(lit_length(extinction.x, length), lit_length(extinction.y, length), lit_length(extinction.z, length));
  return choose(lanes, mul(haze->emission, lengths), splat(0.0f));
}

INLINE Mask is_in_volume(const __global VolumeRecord* volume, const Uniform* haze, Mask lanes) {
  return volume->filling == 0 ? lanes : lanes & (haze->filling == volume->filling);
}

#define VOLUME_COUNT(scene) (HAS_GRIDDED_MEDIA ? (scene)->frame->volume_count : 0u)
