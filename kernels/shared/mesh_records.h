// What shading needs of a mesh. Traversal has its own copy of the positions, in the BVH.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

RECORD(TriangleRecord) {
  uint vertices[3];
  uint part;  // unless the triangle is hit in an instance, whose id is then the part
};
RECORD_SIZE(TriangleRecord, 16);

// Directions are folded onto an octahedron, with 16 bits for each of two coordinates. 0 stands for none.
RECORD(VertexRecord) {
  Triple position;
  uint normal;
};
RECORD_SIZE(VertexRecord, 16);

// Only the vertices of parts with PART_HAS_ATTRIBUTES have these.
RECORD(VertexAttributeRecord) {
  float4 uvs;                  // both sets
  uint red_green, blue_alpha;  // 16 bits each, the first in the low half
  uint tangent;
  float bitangent_sign;
};
RECORD_SIZE(VertexAttributeRecord, 32);

enum PartFlag { PART_HAS_ATTRIBUTES = 1, PART_HAS_COLORS = 2, PART_HAS_LIGHTS = 4, PART_IS_MIRRORED = 8 };

// One placement of one mesh.
RECORD(PartRecord) {
  uint material, flags;
  uint attribute_offset;  // from a vertex's index to that of its attributes
  uint light_offset;      // from a triangle's index to its entry in triangle_lights
  float4 to_world[3];     // rows; only instances use it
};
RECORD_SIZE(PartRecord, 64);

END_RECORDS
