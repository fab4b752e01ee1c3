// What the wavefront schedule keeps in memory between its kernels.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// The lengths of the queues in one wave. Those that shading adds to lie far apart, so that their atomics run side by
// side.
RECORD(WaveCounts) {
  uint begun_low, begun_high;  // the batch's paths that earlier waves have begun
  uint paths;                  // the survivors and the new ones
  uint rays_taken;
  uint survivors, first_gap[255];  // these three are from the wave before
  uint ended, second_gap[255];
  uint shadow_rays, padding[3];
};
RECORD_SIZE(WaveCounts, 2080);

// The pool is a number of sections, each with one 16-byte row for every path, so that neighbouring work-items read and
// write neighbouring rows. Most fields have several sections: waves take turns at reading the first or the second and
// writing the other, and a third is for shadow rays or for paths that have ended.
enum PoolField {
  POOL_ORIGINS = 0,        // and the primitive that the ray leaves
  POOL_DIRECTIONS = 3,     // and that primitive's instance
  POOL_DETAILS = 6,        // a path's sampler, depth and eta; a shadow ray's random number, length, target and sample
  POOL_THROUGHPUTS = 9,    // and the pdf of the ray
  POOL_RADIANCES = 11,     // and the pixel
  POOL_DIRECT_LIGHT = 14,  // still to be added, unless a blocked shadow ray clears it; and whether the pixel is covered
  POOL_HITS = 17,          // distance, u, v and primitive
  POOL_SECTIONS = 18,
  POOL_THIRD_SECTION = 2,
};

enum WavefrontSort { HITS_SORTED_TOGETHER = 4096 };

END_RECORDS
