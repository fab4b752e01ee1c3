// Every kind of shape. Hits, rays, lights and the BVH's tags name a primitive by one word, which has its kind's code in
// the top bits and its index among that kind in the others. docs/architecture.md says what each kind provides.
#pragma once

#include "shared/record.h"

// Shapes that share one record, and one way into lists, trees and lights. New shapes go here.
#define GENERAL_SHAPES(SHAPE) SHAPE(DISC, disc) SHAPE(CYLINDER, cylinder)

// The code, the bits of the index, and the feature without which a scene has none. No code begins with another.
// clang-format off
#define EXACT_KINDS(KIND)                              \
  KIND(SPHERE,   sphere,   4, 27, HAS_SPHERES)         \
  KIND(QUAD,     quad,     5, 27, HAS_QUADS)           \
  KIND(GENERAL,  general,  6, 27, HAS_GENERAL_SHAPES)  \
  KIND(STICK,    stick,    7, 27, HAS_STICKS)          \
  KIND(PARTICLE, particle, 1, 30, HAS_PARTICLES)       \
  KIND(VOXEL,    voxel,    1, 31, HAS_VOXELS)
// Those above have normals and UVs by a formula, and a triangle has them from its vertices.
#define PRIMITIVE_KINDS(KIND) EXACT_KINDS(KIND)        \
  KIND(TRIANGLE, triangle, 0, 29, HAS_MESHES)
// clang-format on

BEGIN_RECORDS

#define DECLARE_KIND(KIND, name, code, bits, feature) KIND##_CODE = (code), KIND##_BITS = (bits),
enum PrimitiveCodes { PRIMITIVE_KINDS(DECLARE_KIND) };

#define DECLARE_SHAPE(SHAPE, name) SHAPE_##SHAPE,
enum GeneralShapeType { GENERAL_SHAPES(DECLARE_SHAPE) };

enum CylinderVariant { ENDS_OPEN, ENDS_CAPPED, ENDS_ROUND };

END_RECORDS

// These work over lanes too.
#define MOST_OF_KIND(KIND) (1u << KIND##_BITS)
#define PRIMITIVE(KIND, index) (((uint)KIND##_CODE << KIND##_BITS) + (index))
#define IS_KIND(KIND, primitive) ((primitive) >> (uint)KIND##_BITS == (uint)KIND##_CODE)
// Structures hold a general shape or a stick as the sphere round it.
#define IS_BOUNDED(primitive) (IS_KIND(GENERAL, primitive) | IS_KIND(STICK, primitive))
#define INDEX_OF(KIND, primitive) ((primitive) & (MOST_OF_KIND(KIND) - 1u))
