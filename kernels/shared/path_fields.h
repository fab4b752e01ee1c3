// What a path carries from segment to segment, beside its ray, its sampler and the light that it has gathered.
// PathState, its start at the camera, and the wavefront's rows all come from this list.
#pragma once

#include "shared/record.h"

// A type of lanes, a name, the value at the camera, and whether the scene needs it. Depth stays first: the wavefront's
// tracer loads only so far.
// clang-format off
#define PATH_FIELDS(FIELD, HAS) \
  /* Segments traced so far. */ \
  FIELD(Uint, depth, (Uint)0, 1) \
  /* The index of refraction here over that at the camera. */ \
  FIELD(Float, eta, (Float)1.0f, 1) \
  /* What light that the ray finds is worth at the camera. */ \
  FIELD(Vec3, throughput, splat(1.0f), 1) \
  /* Of the ray's direction, by the material; 0 from the camera or a smooth surface. */ \
  FIELD(Float, scatter_pdf, (Float)0.0f, 1) \
  /* Segments that ended where nothing happened, and so do not count toward the greatest depth. */ \
  FIELD(Uint, free_segments, (Uint)0, HAS(media) || HAS(clear_walls)) \
  /* How far the ray has come through clear walls since it was scattered. */ \
  FIELD(Float, run_up, (Float)0.0f, HAS(clear_walls)) \
  /* 1 while it has only passed through clear glass. */ \
  FIELD(Uint, sees_through, (Uint)1, HAS(see_through)) \
  /* At which of its counted segments a shadow catcher has caught it, or 0 before that. */ \
  FIELD(Uint, caught_at, (Uint)0, HAS(catchers)) \
  /* The solids that it is in. */ \
  FIELD(Media, media, camera_media(scene), HAS(media)) \
  /* How often media have scattered it. */ \
  FIELD(Uint, scatterings, (Uint)0, HAS(volumes)) \
  /* See caustics/weights.cl. */ \
  FIELD(Float, catchment, (Float)0.0f, HAS(caustics)) \
  /* 1 over the brightness of its part of the picture. */ \
  FIELD(Float, worth, pixel_worth(scene, x, y), HAS(guiding)) \
  /* Its first TrailRecord, while trails are kept. */ \
  FIELD(Uint, trail, first_of_trail(scene, x, y), HAS(caustics) || HAS(guiding))
// clang-format on

BEGIN_RECORDS

enum PathSize {
  WORDS_IN_Uint = 1,
  WORDS_IN_Float = 1,
  WORDS_IN_Media = 2,
  WORDS_IN_Vec3 = 3,
  WORDS_IN_RAY_AND_SAMPLER = 10,
};

#define PLUS_WORDS(Type, name, start, is_needed) +((is_needed) ? (int)WORDS_IN_##Type : 0)
#define PATH_ROWS_WITH(HAS) (((int)WORDS_IN_RAY_AND_SAMPLER PATH_FIELDS(PLUS_WORDS, HAS) + 3) / 4)

// The shadow rays of a vertex. The first goes to a light, and the second, if there is one, to a photon.
#define SHADOW_RAYS_WITH(HAS) (HAS(caustics) ? 2 : 1)

END_RECORDS
