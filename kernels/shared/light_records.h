#pragma once

#include "shared/record.h"

BEGIN_RECORDS

enum LightKind { LIGHT_SPHERE, LIGHT_QUAD, LIGHT_TRIANGLE, LIGHT_POINT, LIGHT_GROUP, LIGHT_SHAPE };

// A light with a position.
//
//            position  first               second       size     spread
//   sphere   centre    axis of its cap     -            radius   height of the cap that can be reached; 2 is all
//   quad     corner    edge                edge         -        -
//   triangle corner    edge                edge         1 if only its front emits, and 1 if it has textures or alpha
//   shape    centre    -                   -            area     -
//   point    position  axis of its cone    -            scale    offset: falloff is saturate(cos * scale + offset)^2
//
// A group has none of these, and its `primitive` is its index in light_groups.
RECORD(LightRecord) {
  Triple position;
  uint kind;
  Triple first;
  float size;
  Triple second;
  float spread;
  Triple emission;  // radiance; a point light's intensity
  uint primitive;
};
RECORD_SIZE(LightRecord, 64);

// Lights are stored in the order of the tree's leaves. Those of a node below `split` are on its left.
RECORD(LightNodeRecord) {
  Triple left_center;
  float left_radius_squared;
  Triple right_center;
  float right_radius_squared;
  float left_share;  // of the node's power
  uint split;
  uint left, right;  // nodes; 0, which is the root, stands for a single light
};
RECORD_SIZE(LightNodeRecord, 48);

// Emitters that are too many for a LightRecord each are together one light, with a tree of its own in emitter_nodes.
// Placements of one model share that tree. A leaf of it may hold a run of emitters, which are then equally likely.
RECORD(LightGroupRecord) {
  float4 to_tree[3];  // rows of the map from the world
  uint root;          // NO_INDEX if the tree is one leaf
  uint first, end;    // of its emitters; both 0 if the placement's emitters are not grouped
  uint light;         // NO_INDEX unless it is sampled
};
RECORD_SIZE(LightGroupRecord, 64);

// A scene with groups has a record for its particles, then one for each voxel object, then one for each part.
#define PARTICLE_GROUP 0u
#define VOXEL_GROUP(object) (1u + (object))
#define PART_GROUP(frame, part) (VOXEL_GROUP((frame).voxel_object_count) + (part))

// The kernels make its light from the geometry.
typedef struct {
  uint id;        // a particle's or a triangle's primitive, or a span of voxel faces
  uint material;  // unless it is a triangle, whose part has one
} EmitterRecord;

RECORD(SunRecord) {
  Triple toward;
  float cone_height;  // 1 - cos of its angular radius; 0 for a point in the sky
  Triple emission;    // radiance; irradiance for a point
  float probability;  // that a light sample goes to this sun
};
RECORD_SIZE(SunRecord, 32);

RECORD(EnvironmentRecord) {
  Triple color;
  float probability;  // that a light sample goes to the map
  Triple x_axis;      // the map's axes in the scene
  uint width;
  Triple y_axis;
  uint height;
  Triple z_axis;
  uint padding;
  uint columns, rows;  // of the grid that is sampled
  uint more_padding[2];
};
RECORD_SIZE(EnvironmentRecord, 80);

END_RECORDS
