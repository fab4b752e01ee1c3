// What stays the same for every path of a picture.
#pragma once

#include "shared/light_records.h"
#include "shared/photon_records.h"

BEGIN_RECORDS

// With FILTER_PAIRED, two neighbouring pixels look at one point, so their difference is the noise of the light alone.
enum PixelFilter { FILTER_BOX, FILTER_GAUSSIAN, FILTER_TENT, FILTER_PAIRED };

// A ray's origin and direction are both linear in its film position, in pixels right and down from the centre.
// That covers perspective, orthographic, shift and near alike.
RECORD(CameraRecord) {
  Triple origin;
  float aperture;
  Triple origin_per_x;
  float origin_per_lens;  // how far a step across the lens moves the origin ...
  Triple origin_per_y;
  float direction_per_lens;  // ... and the direction
  Triple direction;
  float half_width;
  Triple direction_per_x;
  float half_height;
  Triple direction_per_y;
  uint filter;
  Triple right;  // of the lens, which a mirrored picture leaves as it is
  Triple up;
  uint media[2];
};
RECORD_SIZE(CameraRecord, 128);

RECORD(FrameRecord) {
  CameraRecord camera;
  EnvironmentRecord environment;
  CausticsRecord caustics;
  ViewScale guide_sizes;  // of its smallest cells
  uint width, height;
  uint seed;
  uint max_depth;
  float clamp;
  float film_scale;
  uint huge_sphere_count, sphere_count, quad_count;
  uint sun_count;
  uint light_count;
  float light_probability;  // that a light sample goes to a light with a position
  uint first_cutout;        // triangles with alpha come last
  uint particle_count, particle_set_count;
  float scene_unit;  // one of the kernels' units of length, in the scene's own
  uint grid_level_count;
  uint voxel_object_count;
  uint shape_count;
  uint z_is_up;
  uint has_light_facings;
  uint is_guided;
  uint keeps_trails;
  uint has_stated_media;
  Triple fog_lower;
  uint volume_count;
  Triple fog_upper;
  uint counts_scatterings;  // toward max_depth
  uint stick_count;
  uint has_small_tree;  // of nothing but triangles in the world
  uint padding[2];
};
RECORD_SIZE(FrameRecord, 464);

enum FilmFormat {
  FILM_FRACTION_BITS = 24,
  FILM_SAMPLE_BITS = 23,        // one scaled sample saturates here
  MAX_RUN_LENGTH = 255,         // so many samples add up in 32-bit registers without overflow
  MAX_BATCH_SAMPLES = 1 << 20,  // its cube fits in 64 bits
  TILE_HEIGHT = 4,
  TILE_PIXELS = 32,
};

// A pixel's sums. Samples that a shadow catcher has caught count only in those from FILM_CAUGHT on: their number, their
// light, and what that would be without shadows.
enum FilmChannel { FILM_COVERED = 3, FILM_CAUGHT, FILM_CAUGHT_LIGHT, FILM_UNSHADOWED = 8 };
// A film that splats has no alpha. After all of its light come the parts that go to the next column, to the next row,
// and to both.
enum SplatChannel { FILM_ACROSS = 3, FILM_DOWN = 6, FILM_ACROSS_AND_DOWN = 9 };
#define FILM_CHANNELS_WITH(alpha, catchers, splats) ((splats) ? 12 : (catchers) ? 11 : (alpha) ? 4 : 3)

// Counters are 64 bits wide, and there are several sets, so that work-items seldom meet at one.
enum Counter {
  COUNTER_PATHS,
  COUNTER_RAYS,
  COUNTER_REJECTED,
  // Only with COUNTS_LANES. Each is a pair: the lanes that did useful work, and all lanes.
  COUNTER_SEGMENT_LANES = 4,
  COUNTER_NODE_LANES = 6,
  COUNTERS_PER_SET = 8,
  COUNTER_SETS = 256,
};

END_RECORDS
