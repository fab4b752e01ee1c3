// What fills a solid.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// The first record is the empty space outside. The others run from the smallest bodies to the largest.
RECORD(MediumRecord) {
  Triple absorption;
  float ior;
  uint substance;  // the same for bodies that differ only in size
  uint is_voxels;
  uint padding[2];
};
RECORD_SIZE(MediumRecord, 32);

// The media round a point are a list of bytes in two words. The lowest is the one that counts, and 0 ends the list.
enum MediaLimits { MOST_MEDIA = 256, MOST_NESTED_MEDIA = 8 };

END_RECORDS
