// Media whose density is a grid. A grid is a tree of sparse bricks, and each brick knows the range of its values.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// A brick is 8x8x8 cells, and has the samples at all their corners, so that a lookup needs no second brick. A sample
// is a byte b, and stands for low + (high - low) (b / 255)^2, which is finest where the medium is thinnest.
enum BrickFormat { BRICK_SHIFT = 3, BRICK_CELLS = 8, BRICK_SAMPLES = 9, BRICK_LEVELS = 255 };

// A grid of colours has three in a row. The first three of all are zero.
RECORD(BrickRecord) {
  float low, high;
  uint page;  // unless the two are the same
  uint padding;
};
RECORD_SIZE(BrickRecord, 16);

// The root is a table of any size, and other nodes have 8x8x8 entries. An entry is the address of a node, or on the
// last level the index of a brick. Or else it is this, plus the number of entries all round that are empty too.
#define NODE_IS_EMPTY 0x80000000u

RECORD(VolumeGridRecord) {
  float4 to_cells[3];  // rows of the map from the world
  Triple lower;        // of the part that is not zero, in cells; never negative
  float jitter;        // 1 for linear interpolation, 0 for the nearest sample
  Triple upper;
  uint channels;    // 0 if there is no grid
  uint root;        // its address
  uint root_shift;  // an entry of the root is 2^root_shift cells wide
  uint root_row, root_layer;
};
RECORD_SIZE(VolumeGridRecord, 96);

// Its coefficients are those at a density of 1.
RECORD(VolumeRecord) {
  VolumeGridRecord density, tint, glow;
  Triple extinction;
  float rate;  // of tentative collisions: at least the largest extinction
  Triple albedo;
  float anisotropy;
  Triple emission;
  float widest_range;  // of a brick's densities; more is cut off, which bounds the steps through its thin parts
  uint filling;        // it counts only in media that have this one, or everywhere if that is 0
  uint is_grey, emits;
  uint padding;
};
RECORD_SIZE(VolumeRecord, 352);

END_RECORDS
