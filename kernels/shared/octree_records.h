// Sparse voxel octrees. Their nodes, bricks and voxels share one pool of 32-bit words, and their palettes another.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

// A surface lies wherever the medium changes. It belongs to the voxel whose medium comes later in this list.
enum VoxelMedium { VOXEL_AIR, VOXEL_GLASS, VOXEL_OPAQUE };

#define VOXEL_NONE 0xffffu  // the palette entry of an empty cell

// A node spans two levels of the octree, so it has 4x4x4 children. It is three words: a bit for each child that is not
// empty, at x + 4 y + 16 z, and then a link. The link is the address of those children, which follow each other in the
// order of their bits. A brick is a node whose children are voxels: 16-bit palette entries, two to a word.
#define OCTREE_NODE_WORDS 3u
#define OCTREE_MAX_DEPTH 8
#define OCTREE_ADDRESS_MASK 0x0fffffffu
// The address is that of the children's 16-bit numbers, two to a word, among the object's shared bricks.
#define OCTREE_SHARES_BRICKS 0x10000000u
// Every child is empty or filled with one entry, and the link holds that entry in place of an address.
#define OCTREE_UNIFORM 0x20000000u
// The top bits of the link of a brick or a uniform node are the medium of all its voxels, or 0 if they differ.
// In any other node they are 0, or a medium of which some children are full. The mask of those children is then in the
// two words before the link's address, so that a ray inside a solid can pass them as another passes empty ones.
#define OCTREE_MEDIUM_SHIFT 30

// A palette entry is two words: 0xMMBBGGRR, which is its medium and its sRGB colour, and then its material.
#define VOXEL_PAINT_WORDS 2u
#define VOXEL_PAINT_MEDIUM_SHIFT 24

// A voxel's face is named exactly by two words, which hits and rays carry as their primitive and instance:
//   sheet  its object, its side (twice the axis, plus 1 if it faces down that axis) and its plane's coordinate
//   place  its cell's coordinates on the next axis and, in the upper half, on the one after that
#define VOXEL_SHEET_BIT 0x80000000u
#define VOXEL_MAX_OBJECTS 4096u
#define VOXEL_SHEET(object, side, plane) (VOXEL_SHEET_BIT | (object) << 19 | (side) << 16 | (plane))
#define VOXEL_SHEET_OBJECT(sheet) ((sheet) >> 19 & (VOXEL_MAX_OBJECTS - 1u))
#define VOXEL_SHEET_SIDE(sheet) ((sheet) >> 16 & 7u)
#define VOXEL_SHEET_PLANE(sheet) ((sheet)&0xffffu)
// Over lanes too. NO_INDEX and its neighbours have the bit, but no such side.
#define IS_VOXEL_SHEET(id) (((id) >= VOXEL_SHEET_BIT) & (VOXEL_SHEET_SIDE(id) < 6u))

// One placement of one model.
RECORD(VoxelObjectRecord) {
  float4 to_cells[3];  // rows of the map from the world
  int size[3];
  uint root_shift;                    // a child of the root is 2^root_shift cells wide
  uint root, shared_bricks, palette;  // addresses
  uint first_span, span_count;
  uint padding[3];
};
RECORD_SIZE(VoxelObjectRecord, 96);

// One row of the faces that make up a light. An object's spans are sorted by sheet and place. Their sheets
// are those of object 0, so that placements can share them.
RECORD(VoxelSpanRecord) {
  uint sheet, first_place, last_place;
  uint light;  // or emitter, if the object's are grouped; NO_INDEX unless it is sampled
};
RECORD_SIZE(VoxelSpanRecord, 16);

END_RECORDS
