// How noisy each tile is, judged by how far its pixels move as samples are added. Unlike the variance of single
// samples, that credits a Sobol sampler with what it gains, and it costs the kernels nothing. A tile is judged at fixed
// sample counts and by its own pixels alone, so that neither timing nor sharding matters.
#pragma once

#include "film/film.h"

namespace raykiln {

struct TileNoise {
  uint32_t judged_at = 0;  // the sample count of the last look
  uint32_t observed = 0;   // how many samples `variance` rests on
  float variance = 0;      // of one sample, relative to its pixel
};

struct NoiseMap {
  std::vector<TileNoise> tiles;  // empty for a film that was never judged
  std::vector<float> colors;     // of each pixel at its tile's last look
};

// The first sample count after `samples` at which a tile is judged.
uint32_t next_judging(uint32_t samples);

// Looks at the tiles that have just reached such a count. Errors in pixels darker than `dark` count as if they were
// not.
void judge_noise(const Film& film, double dark, NoiseMap& noise);

// The samples that the tile needs for at most this relative standard error, as of its last look.
double samples_needed(TileNoise tile, double error);

}  // namespace raykiln
