// What fills a solid.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// The first record is the space outside, which fog may fill. The others run from the smallest bodies to the largest.
RECORD(MediumRecord) {
  Triple absorption;
  float ior;
  Triple scattering;
  float anisotropy;
  Triple emission;
  uint filling;    // what a VolumeRecord knows it by, or 0
  uint substance;  // the same for bodies that differ only in size
  uint is_voxels;
  uint is_boundless;  // otherwise a ray that never ends has left it by a hole
  uint is_sealed;     // no shadow ray gets from within it to a light
};
RECORD_SIZE(MediumRecord, 64);

// A material's `medium` is that of its solid. With this flag, its lowest byte is the medium behind the surface instead,
// and the next the one before it.
#define MEDIA_ARE_STATED 0x10000u

// The media round a point are a list of bytes in two words. The lowest is the one that counts, and 0 ends the list.
enum MediaLimits { MOST_MEDIA = 256, MOST_NESTED_MEDIA = 8 };

END_RECORDS
