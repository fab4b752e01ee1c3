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
// writing the other, and a third is for shadow rays or for paths that have ended.
enum PoolField {
  QUERY_ROWS = 3,  // what tracing needs of a path, which are its first rows, or of a shadow ray
  POOL_QUERIES = 0,
  POOL_REST_OF_PATHS = POOL_QUERIES + 3 * QUERY_ROWS,
  POOL_RADIANCES = POOL_REST_OF_PATHS + 2 * ((int)PATH_ROWS - QUERY_ROWS),  // and the pixel
  POOL_DIRECT_LIGHT =
      POOL_RADIANCES + 3,             // to be added once its shadow ray has dimmed it, and whether the pixel is covered
  POOL_HITS = POOL_DIRECT_LIGHT + 3,  // distance, u, v and primitive
  POOL_SECTIONS,
  POOL_THIRD_SECTION = 2,
};

enum WavefrontSort { HITS_SORTED_TOGETHER = 4096 };

END_RECORDS
