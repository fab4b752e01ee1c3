// What has been learned of where light comes from, and what it is learned from.
#pragma once

#include "shared/view_scale.h"

BEGIN_RECORDS

enum GuideSize {
  GUIDE_KEYS = 1 << 19,  // a place and a normal hash to one, which has the number of a cell or 0
  GUIDE_CELLS = 1 << 13,
  GUIDE_IS_READY = 1 << 30,  // beside that number, once the cell has learned enough
  GUIDE_LEVELS = 3,          // each has cells twice as large as the last
  GUIDE_LOBES = 8,
  GUIDE_LIGHT_BINS = 16,  // of the number that chooses a light
  GUIDE_BLOCKS = 32,      // along each side of the picture, with a brightness each
};

// The first cell stands for all places of which nothing is known.
RECORD(GuideCellRecord) {
  float4 lobes[GUIDE_LOBES];  // von Mises-Fisher: a lobe's share of the pdf is exp(xyz.direction + w)
  float share;                // of directions that come from the lobes, among those of a diffuse surface
  float path_worth;           // times a path's throughput over its pixel's brightness, its chance to go on
  float light_worth;          // likewise, to sample a light
  float most_survival;
  float lobe_cdf[GUIDE_LOBES + 1];
  float light_cdf[GUIDE_LIGHT_BINS + 1];
  uint padding[2];
};
RECORD_SIZE(GuideCellRecord, 256);

// What training adds up for a cell, each in 64 bits.
enum GuideSum {
  SUM_LOBES = 0,  // for each: its weight, and that times (1 + direction) in GUIDE_DIRECTION_UNITs
  SUM_MATERIAL = 4 * GUIDE_LOBES,
  SUM_DEPOSITS,
  SUM_PATHS,
  SUM_PATH_SQUARES,  // of radiance over the picture's mean, in GUIDE_SQUARE_UNITs
  SUM_PATH_RAYS,
  SUM_LIGHT_SAMPLES,
  SUM_LIGHT_SQUARES,  // for each bin
  SUMS_PER_CELL = SUM_LIGHT_SQUARES + (int)GUIDE_LIGHT_BINS,
};

#define GUIDE_DIRECTION_UNIT 8192.0f
#define GUIDE_SQUARE_UNIT 1048576.0f

enum TrailFormat {
  TRAIL_LENGTH = 8,  // the first so many vertices of a path are noted
  TRAIL_FACING_MASK = 31,
  TRAIL_CASTS = 1 << 5,
  TRAIL_RECEIVES = 1 << 6,
  TRAIL_SAMPLES_LIGHT = 1 << 7,
  TRAIL_GOES_ON = 1 << 8,
  TRAIL_IN_MEDIUM = 1 << 9,
  TRAIL_BIN_SHIFT = 16,    // a byte for the bin of its light sample
  TRAIL_SHARE_SHIFT = 24,  // and one for how much of its direction the guide can answer for
};

// A vertex of a path that is traced to be learned from. Colours are means of their channels.
RECORD(TrailRecord) {
  Triple position;
  uint sample;  // one more than the path's index; any other record is stale
  Triple direction;
  float diffuse_pdf;
  float throughput, survival;
  float before_light, after_light;    // the path's radiance
  float light;                        // that it gains if the shadow ray gets through
  float light_chance, light_density;  // of sampling a light at all, and of the number that chose it
  uint traits;
};
RECORD_SIZE(TrailRecord, 64);

END_RECORDS
