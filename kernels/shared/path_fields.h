// What a path carries from segment to segment, beside its ray, its sampler and the light that it has gathered.
// PathState, its start at the camera, and the wavefront's rows all come from this list.
#pragma once

#include "shared/record.h"

// A type of lanes, a name, and the value at the camera. Depth stays first: the wavefront's tracer loads only so far.
#define PATH_FIELDS(FIELD)                                                                          \
  FIELD(Uint, depth, (Uint)0)            /* segments traced so far */                               \
  FIELD(Float, eta, (Float)1.0f)         /* the index of refraction here over that at the camera */ \
  FIELD(Vec3, throughput, splat(1.0f))   /* what light that the ray finds is worth at the camera */ \
  FIELD(Float, scatter_pdf, (Float)0.0f) /* of the ray's direction; 0 from the camera or a smooth surface */

BEGIN_RECORDS

#define PLUS_WORDS(Type, name, start) +WORDS_IN_##Type

enum PathSize {
  WORDS_IN_Uint = 1,
  WORDS_IN_Float = 1,
  WORDS_IN_Vec3 = 3,
  WORDS_IN_RAY_AND_SAMPLER = 10,
  PATH_ROWS = (WORDS_IN_RAY_AND_SAMPLER PATH_FIELDS(PLUS_WORDS) + 3) / 4,
};

END_RECORDS
