#pragma once

#include "shared/record.h"

BEGIN_RECORDS

enum LightKind { LIGHT_SPHERE, LIGHT_QUAD, LIGHT_TRIANGLE, LIGHT_POINT, LIGHT_GROUP, LIGHT_SHAPE };

// A record's `kind` holds more above its LightKind.
enum LightTraits {
  LIGHT_KIND_MASK = 7,
  LIGHT_DARK_FRONT = 8,  // a sphere's or a cylinder's front is its outside
  LIGHT_DARK_BACK = 16,
  LIGHT_PATTERNED = 32,    // it has an emission texture or alpha
  LIGHT_DETAIL_SHIFT = 8,  // from here up, 0 or one more than the index of a point's beam, or of the root in glow_nodes
};

// A light with a position.
//
//            position  first               second       size     spread
//   sphere   centre    axis of its cap     -            radius   height of the cap that can be reached; 2 is all
//   quad     corner    edge                edge         1        -
//   triangle corner    edge                edge         1, or -1 if mirrored
//   shape    centre    -                   -            area     -
//   point    position  axis of its cone    -            scale    offset: it fades with cos * scale + offset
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

// A linear falloff takes the angle, in turns, for the cosine. A projector's is that of an even picture on a screen.
enum BeamFalloff { FALLOFF_QUADRATIC, FALLOFF_LINEAR, FALLOFF_SMOOTH, FALLOFF_QUARTIC, FALLOFF_PROJECTOR };

// What a point light has besides, if it casts an image or its falloff is not quadratic.
RECORD(BeamRecord) {
  Triple right;  // how the image's u changes across a screen at a distance of 1
  uint falloff;
  Triple down;   // likewise its v
  uint texture;  // or NO_INDEX
};
RECORD_SIZE(BeamRecord, 32);

// A square of a quadtree that says where a textured quad or triangle is bright, over the numbers that sample it.
RECORD(GlowNodeRecord) {
  float left;                       // the chance of the half with the lesser x
  float low_if_left, low_if_right;  // that of the lesser y within each half
  uint children;                    // the first of four, with x in the low bit; 0 if each quarter is even
};
RECORD_SIZE(GlowNodeRecord, 16);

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

// Where some lights shine to one side only, each node has two of these: for its left and its right.
RECORD(FacingRecord) {
  Triple normal;  // the mean over the power, in which other lights count as zero
  float depth;    // the most that -normal.(p - centre) is for a point p of a light
};
RECORD_SIZE(FacingRecord, 16);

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
