// Primitives are numbered in one sequence: huge spheres, other spheres, quads.
#pragma once

#include "shared/record.h"

BEGIN_RECORDS

RECORD(SphereRecord) {
  Triple center;
  float radius;
  uint material;
  uint light;  // NO_INDEX unless it is sampled as a light
  uint padding[2];
};
RECORD_SIZE(SphereRecord, 32);

// k|p|^2 + 2 h.p + d = 0, which is the sphere's equation divided by its diameter. Near the origin every term is as
// small as the scene, however far away the centre is.
RECORD(HugeSphereRecord) {
  Triple h;
  float k;
  float d;
  float diameter;
  uint padding[2];
};
RECORD_SIZE(HugeSphereRecord, 32);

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

END_RECORDS
