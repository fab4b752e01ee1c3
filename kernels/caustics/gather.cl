// Finds the photons round a point. It sums their flux, and picks one by its share of that, which then stands for all in
// the material's response and in the test for walls between.
#include "caustics/cells.cl"
#include "shapes/scene.cl"

typedef struct {
  Vec3 position;  // lifted
  Vec3 normal;    // photons must come from its side; zero if they may come from both
  Uint epoch;
  Uint most_segments;
  Uint most_candidates;  // of more than these, only every so many are looked at
  Uint random;
  Mask in_medium;  // it gathers in a ball, and only the photons that rest on no surface
  Float widest;
} PhotonQuery;

typedef struct {
  Vec3 irradiance;  // in a medium, the fluence
  Uint photon;
} Harvest;

// Not of unit length.
INLINE Vec3 way_back(Uint arrival) {
  const Int bytes = WIDE(as_int)(arrival);
  return vec3(WIDE(convert_float)(bytes << 24 >> 24), WIDE(convert_float)(bytes << 16 >> 24),
              WIDE(convert_float)(bytes << 8 >> 24));
}

INLINE Uint pack_arrival(Vec3 back, Uint segments, Mask was_blurred, Mask in_medium) {
  const Uint x = truncate(back.x * 127.0f + 256.5f), y = truncate(back.y * 127.0f + 256.5f);
  const Uint z = truncate(back.z * 127.0f + 256.5f);
  return (x & 255u) | (y & 255u) << 8 | (z & 255u) << 16 | min_uint(segments, MOST_PHOTON_SEGMENTS) << 24 |
         (was_blurred ? (Uint)PHOTON_WAS_BLURRED : (Uint)0) | (in_medium ? (Uint)PHOTON_IS_IN_MEDIUM : (Uint)0);
}

// The photons of eight cells, numbered through.
typedef struct {
  Uint firsts[8];   // the number of each cell's first
  Uint offsets[8];  // from a number to its photon
  Uint count;
} Candidates;

INLINE void list_candidates(const Scene* scene, Uint epoch, PhotonCell lowest, Mask lanes, Candidates* candidates) {
  candidates->count = 0;
#pragma unroll
  for (uint corner = 0; corner < 8; corner++) {
    const Uint slot = slot_of(&scene->frame->caustics, epoch, step_to_corner(lowest, corner, 1));
    const Uint word = gather_uint(scene->photon_slots, index_where(lanes, slot));
    candidates->firsts[corner] = candidates->count;
    candidates->offsets[corner] = (word >> SLOT_COUNT_BITS) - candidates->count;
    candidates->count += word & ((1u << SLOT_COUNT_BITS) - 1);
  }
}

INLINE Uint photon_numbered(const Candidates* candidates, Uint number) {
  Uint offset = candidates->offsets[0];
#pragma unroll
  for (uint corner = 1; corner < 8; corner++)
    offset = WIDE(as_int)(number) < WIDE(as_int)(candidates->firsts[corner]) ? offset : candidates->offsets[corner];
  return number + offset;
}

OUT_OF_LINE void gather_in_cells(const Scene* scene, const PhotonQuery* query, PhotonCell lowest, Float radius,
                                 Mask lanes, Harvest* harvest) {
  Candidates candidates;
  list_candidates(scene, query->epoch, lowest, lanes, &candidates);
  const Float count = to_float(candidates.count),
              stride = maximum(divide(count, to_float(query->most_candidates)), 1.0f);
  if (HAS_VOLUMES) radius = minimum(radius, query->widest);
  const Mask in_medium = HAS_VOLUMES ? query->in_medium : NO_LANES;
  const Float per_flux = divide(stride, PI * square(radius) * (in_medium ? (4.0f / 3) * radius : (Float)1.0f));
  Harvest sum = *harvest;
  Uint random = query->random;
  for (Float next = unit_interval(random) * stride; any_lane(lanes &= next < count); next += stride) {
    const Uint photon = index_where(lanes, photon_numbered(&candidates, truncate(next)));
    const Row place = GATHER_ROW(scene->photons, photon, position);
    const Mask counts = lanes & (length_squared(sub(place.xyz, query->position)) < square(radius)) &
                        (dot3(way_back(as_Uint(place.w)), query->normal) >= 0.0f) &
                        ((as_Uint(place.w) >> 24 & MOST_PHOTON_SEGMENTS) <= query->most_segments) &
                        (HAS_VOLUMES ? has_flag(as_Uint(place.w), PHOTON_IS_IN_MEDIUM) == in_medium : ALL_LANES);
    if (LANES == 1 && !any_lane(counts)) continue;
    const Vec3 part = scale(GATHER_ROW(scene->photons, photon, flux).xyz, per_flux);
    sum.irradiance = choose(counts, add(sum.irradiance, part), sum.irradiance);
    random = counts ? random * 0x915f77f5u + 0x6d2b79f5u : random;
    sum.photon = (counts & (unit_interval(random) * average(sum.irradiance) <= average(part))) ? photon : sum.photon;
  }
  *harvest = sum;
}

// Near the border of two levels it looks into both.
INLINE Harvest gather_photons(const Scene* scene, const PhotonQuery* query, Float radius, Mask lanes) {
  __constant CausticsRecord* caustics = &scene->frame->caustics;
  const Float reach = 1.3f * caustics->radius.per_distance * (query->in_medium ? radius * WIDENING_IN_MEDIUM : radius);
  const Uint last = level_of_radius(radius + reach, query->epoch);
  Harvest harvest = {splat(0.0f), NO_INDEX};
  for (Uint level = level_of_radius(maximum(radius - reach, 0.5f * radius), query->epoch);
       any_lane(lanes &= level <= last); level += 1u) {
    const Float level_radius = radius_of_level(level, query->epoch);
    const PhotonCell lowest = {cell_holding(add_scaled(splat(-0.5f), query->position, divide(0.5f, level_radius))),
                               level};
    const Mark mark = mark_of(caustics, query->epoch, lowest);
    const Mask is_marked = lanes & ((gather_uint(scene->photon_marks, index_where(lanes, mark.word)) & mark.bit) != 0u);
    if (any_lane(is_marked)) gather_in_cells(scene, query, lowest, level_radius, is_marked, &harvest);
  }
  return harvest;
}
