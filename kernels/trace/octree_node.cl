// Finding a cell in an octree from accel/octree/octree.h. Only integers are involved.
#include "shapes/pages.cl"
#include "shared/octree_records.h"

typedef struct {
  const __global uint *pool, *paints;
  __global PagingRecord* paging;
  bool* stalls;
} OctreeMemory;

// Up to four words. Those of an absent page are zero, which is an empty node.
INLINE const __global uint* octree_words(OctreeMemory memory, uint address) {
  if (!STREAMS) return memory.pool + address;
  const uint slot = slot_of_page(memory.paging, memory.paging->first_octree_page + address / OCTREE_PAGE_STRIDE);
  *memory.stalls |= slot == 0;
  return memory.pool + (size_t)slot * PAGE_WORDS + address % OCTREE_PAGE_STRIDE;
}

typedef struct {
  OctreeMemory memory;
  uint shared_bricks, palette;
  uint mirror;  // the bits of a child's index on the axes on which cells are given as their complements
} Octree;

// A node, and the child of it that holds a cell.
typedef struct {
  ulong mask;
  uint link;
  uint shift;  // a child is 2^shift cells wide
  uint child;
} OctreeCursor;

INLINE uint octree_child_at(int3 cell, uint shift) {
  return (cell.x >> shift & 3) | (cell.y >> shift & 3) << 2 | (cell.z >> shift & 3) << 4;
}

INLINE ulong octree_mask(const __global uint* words) { return (ulong)words[1] << 32 | words[0]; }

INLINE OctreeCursor octree_cursor(Octree tree, uint node, uint shift, int3 cell) {
  const __global uint* words = octree_words(tree.memory, node);
  const OctreeCursor cursor = {octree_mask(words), words[2], shift, octree_child_at(cell, shift) ^ tree.mirror};
  return cursor;
}

INLINE bool octree_is_filled(OctreeCursor at) { return (at.mask >> at.child & 1) != 0; }
INLINE uint octree_rank(OctreeCursor at) { return (uint)popcount(at.mask << (63 - at.child)) - 1; }

INLINE uint octree_short_child(Octree tree, OctreeCursor at) {
  const uint rank = octree_rank(at);
  return *octree_words(tree.memory, (at.link & OCTREE_ADDRESS_MASK) + rank / 2) >> (rank % 2 * 16) & 0xffffu;
}

// Goes down from a node until the child is empty, uniform or a voxel. `path` gets the nodes below it, by their level.
// A child that is full of `medium` ends the way too. The cursor's mask is then that of all such, and it has no entry.
INLINE OctreeCursor octree_descend(Octree tree, uint node, uint shift, int3 cell, uint medium, uint* path) {
  OctreeCursor at = octree_cursor(tree, node, shift, cell);
  while (octree_is_filled(at) & (at.shift > 0) & ((at.link & OCTREE_UNIFORM) == 0)) {
    const uint address = at.link & OCTREE_ADDRESS_MASK;
    if (medium != VOXEL_AIR && at.link >> OCTREE_MEDIUM_SHIFT == medium) {
      const ulong full = octree_mask(octree_words(tree.memory, address - 2));
      if (full >> at.child & 1) return at.mask = full, at;
    }
    node = at.link & OCTREE_SHARES_BRICKS ? tree.shared_bricks + OCTREE_NODE_WORDS * octree_short_child(tree, at)
                                          : address + OCTREE_NODE_WORDS * octree_rank(at);
    at = octree_cursor(tree, node, at.shift - 2, cell);
    path[at.shift / 2] = node;
  }
  return at;
}

INLINE uint octree_entry(Octree tree, OctreeCursor at) {
  if (!octree_is_filled(at)) return VOXEL_NONE;
  if (at.link & OCTREE_UNIFORM) return at.link & 0xffffu;
  return octree_short_child(tree, at);
}

INLINE uint octree_medium(Octree tree, OctreeCursor at) {
  if (!octree_is_filled(at)) return VOXEL_AIR;
  const uint shared = at.link >> OCTREE_MEDIUM_SHIFT;
  return shared != 0 ? shared
                     : tree.memory.paints[tree.palette + VOXEL_PAINT_WORDS * octree_entry(tree, at)] >>
                           VOXEL_PAINT_MEDIUM_SHIFT;
}

// The children that are not behind `child` on any axis. `backward` is -1 on the axes that the ray runs down.
INLINE ulong octree_children_ahead(uint child, int3 backward) {
  const uint x = (child & 3) - backward.x, y = (child >> 2 & 3) - backward.y, z = (child >> 4) - backward.z;
  const uint left = (0x11111111u << x) - 0x11111111u, front = (0x00010001u << 4 * y) - 0x00010001u;
  const uint layer = (left ^ ~backward.x) & (front ^ ~backward.y);
  const ulong below = ((ulong)1 << 8 * z << 8 * z) - 1;
  return ((ulong)layer << 32 | layer) & (below ^ ~(long)backward.z);
}

// The layers of children across one axis. A ray that skims a wall stays long in those across its slowest.
typedef struct {
  int3 axis;        // -1 on that one
  ulong first;      // the children of the lowest layer
  uint child_bits;  // which say how far a child's layer is from that one
} OctreeLayers;

INLINE OctreeLayers octree_layers(int3 axis) {
  const OctreeLayers layers = {axis,
                               axis.x   ? 0x1111111111111111ul
                               : axis.y ? 0x000f000f000f000ful
                                        : 0xfffful,
                               octree_child_at(axis, 0)};
  return layers;
}

// The widths, less one, of an aligned box round the cursor in which a ray cannot leave its medium: the whole node, a
// layer of it, an octant of it, or the child alone.
INLINE int3 octree_free_spans(OctreeCursor at, uint medium, int3 backward, OctreeLayers layers) {
  const ulong others = medium == VOXEL_AIR ? at.mask : at.link >> OCTREE_MEDIUM_SHIFT != 0 ? ~at.mask : ~(ulong)0;
  const ulong ahead = others & octree_children_ahead(at.child, backward);
  const bool layer_is_free = (ahead >> (at.child & layers.child_bits) & layers.first) == 0;
  const int cube = (ahead >> (at.child & 0x2a) & 0x00330033) == 0 ? 2 : 1;
  const int along = layer_is_free ? 4 : cube, across = ahead == 0 ? 4 : layer_is_free ? 1 : cube;
  return layers.axis ? (int3)((across << at.shift) - 1) : (int3)((along << at.shift) - 1);
}
