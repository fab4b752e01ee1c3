// The types that all shading is written in. Each of their LANES elements belongs to a different path.
//
// A true Mask is 1 as a scalar and -1 in a vector, so masks are only combined with & | ! and used in ?: or with the
// functions here. Under those rules code reads the same at every width. Lanes that are masked off hold anything, NaN
// included, and must never affect another lane.
#include "math/bits.cl"
#include "math/inline.cl"
#include "math/x86.cl"
#include "shared/record.h"

#if LANES == 1
#define WIDE(name) name
#define LANE_INDEX 0u
#else
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define WIDE(name) JOIN(name, LANES)
#endif

#if LANES == 4
#define LANE_INDEX (uint4)(0, 1, 2, 3)
#elif LANES == 8
#define LANE_INDEX (uint8)(0, 1, 2, 3, 4, 5, 6, 7)
#elif LANES == 16
#define LANE_INDEX (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#endif

typedef WIDE(float) Float;
typedef WIDE(int) Int;
typedef WIDE(uint) Uint;
#if LANES == 1
typedef bool Mask;
#else
typedef Int Mask;
#endif

#define NO_LANES ((Mask)0)
#define ALL_LANES (!NO_LANES)

INLINE Float as_Float(Uint bits) { return WIDE(as_float)(bits); }
INLINE Uint as_Uint(Float x) { return WIDE(as_uint)(x); }

// For values in [0, 2^31): before AVX-512, CPUs convert only signed integers quickly.
INLINE Float to_float(Uint n) { return WIDE(convert_float)(WIDE(as_int)(n)); }
INLINE Uint truncate(Float x) { return WIDE(as_uint)(WIDE(convert_int)(x)); }

// The bitwise OR of all lanes. On PoCL, folding halves is much faster than any().
INLINE int or_lanes(Int n) {
#if LANES == 16
  const int4 four = (n.lo | n.hi).lo | (n.lo | n.hi).hi;
#elif LANES == 8
  const int4 four = n.lo | n.hi;
#elif LANES == 4
  const int4 four = n;
#endif
#if LANES == 1
  return n;
#else
  const int2 two = four.lo | four.hi;
  return two.x | two.y;
#endif
}

#if LANES == 16 && defined(X86_AVX512)
#define MASK_BITS X86_SIGNS_16
#elif LANES == 8 && defined(X86_AVX2)
#define MASK_BITS X86_SIGNS_8
#endif

// lane_bits has one bit for each lane of the mask.
#ifdef MASK_BITS
INLINE uint lane_bits(Mask mask) { return MASK_BITS(mask); }
INLINE bool any_lane(Mask mask) { return lane_bits(mask) != 0; }
#else
INLINE uint lane_bits(Mask mask) { return or_lanes(WIDE(as_int)(mask ? (Uint)1 << LANE_INDEX : (Uint)0)); }
INLINE bool any_lane(Mask mask) { return or_lanes(mask) != 0; }
#endif

INLINE Uint count_if(Mask mask) { return mask ? (Uint)1 : (Uint)0; }
INLINE Mask has_flag(Uint flags, uint flag) { return (flags & flag) != 0u; }

// How many of the paths that run in lockstep with these are in the mask, or 0 if none of these is. It may steer the
// order of work, never a result.
INLINE uint count_in_lockstep(Mask mask) {
#if NVIDIA_PTX
  uint warp_bits = 0;
  if (mask) __asm__ volatile("activemask.b32 %0;" : "=r"(warp_bits));
  return popcount(warp_bits);
#else
  return popcount(lane_bits(mask));
#endif
}
// The same count, also where none of these is in the mask. Every work-item of the kernel must call it equally often as
// those in lockstep with it. That brings them together again: NVIDIA's warps can otherwise stay split for good.
INLINE uint regroup_and_count(Mask mask) {
#if NVIDIA_PTX
  uint warp_bits;
  __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                   : "=r"(warp_bits)
                   : "r"((uint)mask));
  return popcount(warp_bits);
#else
  return count_in_lockstep(mask);
#endif
}

#define LOCKSTEP_WIDTH (NVIDIA_PTX ? 32 : LANES)

// Work that is done one lane at a time: FOR_EACH_LANE(lane, mask) { ... uint_at(values, lane) ... }
#if LANES == 1
#define FOR_EACH_LANE(lane, mask) for (uint lane = 0, lane##_wanted = (mask); lane##_wanted; lane##_wanted = 0)
#else
#define FOR_EACH_LANE(lane, mask) FOR_EACH_BIT(lane, lane_bits(mask))
#endif

INLINE uint uint_at(Uint values, uint lane) {
  const union {
    Uint all;
    uint each[LANES];
  } lanes = {values};
  return lanes.each[lane];
}
INLINE float float_at(Float values, uint lane) { return as_float(uint_at(as_Uint(values), lane)); }

INLINE void set_uint(Uint* values, uint lane, uint value) { *values = LANE_INDEX == lane ? (Uint)value : *values; }
INLINE void set_float(Float* values, uint lane, float value) { *values = LANE_INDEX == lane ? (Float)value : *values; }
