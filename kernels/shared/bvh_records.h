// A BVH as the device sees it: one array of 16-byte rows that starts with the root node.
// docs/internals/ray-structures.md has the reasons.
#pragma once

#include "shared/record.h"

// No primitive, no instance, or an unused child slot.
#define BVH_NONE 0xffffffffu

// A link holds the kind of a record in its two top bits, and the record's row in the others.
#define BVH_ROW_MASK 0x3fffffffu
#define BVH_LINK_NODE 0x00000000u
#define BVH_LINK_TRIANGLES 0x40000000u
#define BVH_LINK_SPHERES 0x80000000u
#define BVH_LINK_INSTANCE 0xc0000000u

// A tag holds a primitive, as shared/shape_kinds.h names it, and flags in the bits that its leaf's kinds leave free.
#define BVH_SPHERE_ID_MASK 0x7fffffffu
#define BVH_TRIANGLE_ID_MASK 0x3fffffffu
#define BVH_TAG_FILTERED 0x40000000u  // only for triangles
#define BVH_TAG_LAST 0x80000000u      // of its leaf, in the compact layout

// The most links that wait on the stack for one level of the scene: the world, or a shape.
#define BVH_WIDE_STACK 128
#define BVH_COMPACT_STACK 64

BEGIN_RECORDS

// The wide layout, for CPUs: a lane for each child or primitive.

RECORD(BvhWideNode) {
  float planes[3][2][8];  // axis, lower or upper, child; an unused slot has an empty box
  uint links[8];
  uint padding[8];
};
RECORD_SIZE(BvhWideNode, 256);

// A leaf. Spare lanes repeat its last primitive.
RECORD(BvhWideTriangles) {
  float coordinates[3][3][8];  // axis, vertex, triangle
  uint tags[8];
};
RECORD_SIZE(BvhWideTriangles, 320);

RECORD(BvhWideSpheres) {
  float centers[3][8];
  float radii[8];
  uint tags[8];
};
RECORD_SIZE(BvhWideSpheres, 160);

// The compact layout, for GPUs: as few 16-byte loads as possible.

// The planes of four boxes lie on a grid, at corner + step * byte. Child i has byte i of each word, from the lowest.
RECORD(BvhCompactNode) {
  float corner[3];
  float step[3];
  uint planes[3][2];  // axis, lower or upper
  uint links[4];
};
RECORD_SIZE(BvhCompactNode, 64);

// A leaf is a run of triangles or of spheres.
RECORD(BvhTriangleRow) {
  float coordinates[3];  // of the three vertices along one axis
  uint tag;              // in every row, because a ray reads the rows in an order of its own
};
RECORD(BvhCompactTriangle) { BvhTriangleRow axes[3]; };
RECORD_SIZE(BvhCompactTriangle, 48);

RECORD(BvhCompactSphere) {
  float4 sphere;  // centre and radius
  uint tag;
  uint padding[3];
};
RECORD_SIZE(BvhCompactSphere, 32);

// Both layouts.

RECORD(BvhPlacement) {
  float4 to_object[3];  // rows of the inverse linear map; the w make up the instance's origin, to subtract first
  uint root;            // the link to its shape
  uint instance;
  uint padding[2];
};
RECORD_SIZE(BvhPlacement, 64);

END_RECORDS
