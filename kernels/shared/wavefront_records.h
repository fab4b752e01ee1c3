// What the wavefront schedule keeps in memory between its kernels.
#pragma once

#include "shared/path_fields.h"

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
// writing the other, and those from the third on are for shadow rays or for paths that have ended.
enum PoolLayout {
  POOL_THIRD_SECTION = 2,
  POOL_HITS = 0,       // distance, u, v and primitive
  POOL_RADIANCES = 1,  // and the pixel
  // For each shadow ray of a vertex: the light to be added once that has dimmed it, and whether the pixel is covered.
  POOL_DIRECT_LIGHT = POOL_RADIANCES + 3,
};

// With shadow catchers: what a sample would be without shadows, and whether it is caught.
#define POOL_UNSHADOWED_WITH(HAS) ((int)POOL_DIRECT_LIGHT + 3 * SHADOW_RAYS_WITH(HAS))

#define POOL_ENDED_INDICES_WITH(HAS) (POOL_UNSHADOWED_WITH(HAS) + (HAS(catchers) ? 3 : 0))

// What tracing needs of a path, which are its first rows, or of a shadow ray.
#define QUERY_ROWS_WITH(HAS) (HAS(volumes) ? 4 : 3)

// The first section of a row of the paths. The row after the last gives the size.
#define POOL_SECTION_OF_ROW(row, HAS)                                 \
  (POOL_ENDED_INDICES_WITH(HAS) + (HAS(splats) ? 1 : 0) + 2 * (row) + \
   SHADOW_RAYS_WITH(HAS) * ((row) < QUERY_ROWS_WITH(HAS) ? (row) : QUERY_ROWS_WITH(HAS)))

enum WavefrontSort { HITS_SORTED_TOGETHER = 4096 };

END_RECORDS
