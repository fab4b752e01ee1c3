// Spheres, particles, sticks, quads and the general shapes. Among the spheres, the huge ones come first.
#pragma once

#include "shared/shape_kinds.h"

BEGIN_RECORDS

RECORD(SphereRecord) {
  Triple center;
  float radius;
  uint material;
  uint light;         // NO_INDEX unless it is sampled as a light
  float sieve_power;  // |center|^2 - radius^2, less the margin of both
  uint padding;
};
RECORD_SIZE(SphereRecord, 32);

// Covers the rounding of a quick test that rules spheres out.
#define SIEVE_MARGIN 0x1p-19f

// |p|^2 - 2 center.p + power = 0. The power is |center|^2 - radius^2, worked out in double by the host. That is the one
// place where the usual form cancels, so this one is as exact near the origin as a plane's equation.
RECORD(HugeSphereRecord) {
  Triple center;
  float power;
};
RECORD_SIZE(HugeSphereRecord, 16);

// A particle itself is one of the scene's `balls`, a centre and a radius, and one of its `particle_colors`.
RECORD(ParticleSetRecord) {
  uint first_primitive;
  uint material;
  uint first_light;  // its first entry in particle_lights; NO_INDEX unless its particles are sampled as lights
  uint padding;
};
RECORD_SIZE(ParticleSetRecord, 16);

// The sphere round it is one of the scene's `balls`, after those of the particles.
RECORD(StickRecord) {
  Triple center;
  float radius;  // there
  Triple axis;
  float extent;    // half its length
  uint colors[2];  // behind the centre, and ahead of it
  uint material;
  float taper;  // what the radius gains in a unit of length
};
RECORD_SIZE(StickRecord, 48);

// Three planes: the quad is where normal.p = height, and u_axis.p + u_offset and v_axis.p + v_offset are in [-1, 1].
RECORD(QuadRecord) {
  Triple normal;
  float height;
  Triple u_axis;
  float u_offset;
  Triple v_axis;
  float v_offset;
  uint material;
  uint light;
  uint padding[2];
};
RECORD_SIZE(QuadRecord, 64);

// Any of the GENERAL_SHAPES. Each one's file in kernels/shapes says what it makes of `extent` and `variant`.
RECORD(ShapeRecord) {
  Triple center;
  float radius;
  Triple axis;
  float extent;
  Triple across;  // at right angles to the axis, toward the right of a texture
  uint variant;
  uint type, material, light;
  float area;
};
RECORD_SIZE(ShapeRecord, 64);

END_RECORDS
