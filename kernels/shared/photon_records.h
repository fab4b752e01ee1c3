// Photons, where they come from, and the index in which paths find them.
#pragma once

#include "shared/view_scale.h"

BEGIN_RECORDS

// Names any light. One with a position goes by its index in the scene's lights.
enum LightNumber { MAP_LIGHT = 0x3fffffff, FIRST_SUN_LIGHT = 0x40000000 };

// Lamps that lie together, a sun, or a bright spot of the background map. Its photons are aimed by a point of the unit
// square. For lamps, the disc in that square is a cone of directions, with equal areas for equal solid angles. For the
// others, the square is a window across the axis.
RECORD(PhotonSourceRecord) {
  Triple axis;   // the way that its light goes
  float extent;  // the cone's height, or half the window's side
  Triple right;
  float density;  // of its photons among rays, for each unit of area and of solid angle, if they were aimed evenly
  Triple up;
  uint aim;  // the root of its tree in photon_aims
  Triple center;
  uint root;                                          // of its lamps in the light tree; NO_INDEX for one
  uint first_light, end_light;                        // LightNumbers
  uint first_photon, photon_count;                    // of each epoch
  uint first_column, end_column, first_row, end_row;  // of the grid that samples the map
};
RECORD_SIZE(PhotonSourceRecord, 96);

RECORD(PhotonRecord) {
  Triple position;  // a little above its surface
  uint arrival;     // the way back, as three signed bytes, then six bits for the number of its segments, and two flags
  Triple flux;
  float odds;  // how much more often photons find its path than camera paths do
};
RECORD_SIZE(PhotonRecord, 32);

// It was scattered by a surface that could have gathered it.
#define PHOTON_WAS_BLURRED 0x80000000u
// It rests on no surface, and its flux is multiplied by the length of ray that it stands for.
#define PHOTON_IS_IN_MEDIUM 0x40000000u
#define MOST_PHOTON_SEGMENTS 63u
// A gather there is so many times as wide, since photons in a volume lie further apart.
#define WIDENING_IN_MEDIUM 2.0f

// Paths never find a light without extent.
#define CERTAIN_ODDS 1e12f

enum PhotonIndex {
  SAMPLES_PER_EPOCH = 4,    // these share a set of photons
  PHOTONS_PER_BLOCK = 256,  // that are traced together
  PHOTONS_PER_SLOT = 64,    // more are thinned out to about so many
  SLOT_COUNT_BITS = 8,      // a slot's word has its count, and above that its first photon
  SLOTS_PER_MARK_WORD = 4,  // the marks say in one bit whether any of eight cells may have photons
};

RECORD(CausticsRecord) {
  ViewScale radius;   // of a gather in the first epoch
  Triple lower;       // of a box round the scene
  uint source_count;  // 0 where there are no photons
  Triple upper;
  uint photon_count;  // of each epoch
  uint slot_count;    // likewise; a power of two
  uint first_epoch;   // of those in the store
  uint only_epoch;    // serves all samples, unless it is NO_INDEX
  uint has_lamp_media;
};
RECORD_SIZE(CausticsRecord, 80);

END_RECORDS
