// How noisy each tile is, judged by how far its pixels move as samples are added. Unlike the variance of single
// samples, that credits a Sobol sampler with what it gains, and it costs the kernels nothing. A tile is judged at fixed
// sample counts, so that timing does not matter.
//
// A tile that has not met its rare bright paths yet looks clean. So a few tiles, the scouts, go on long after they look
// finished, and no tile stops until well past the count at which a scout last proved wrong. Every shard renders the
// scouts, and so comes to the same count.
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
  uint32_t last_surprise = 0;    // the highest count at which a scout that looked finished grew far brighter
};

// The first sample count after `samples` at which a tile is judged.
uint32_t next_judging(uint32_t samples);

// The scouts are the first of the scattered tiles.
constexpr size_t most_scouts = 256;

class NoiseJudge {
 public:
  // `error` is a relative standard error. In pixels darker than `dark`, it is relative to that instead.
  NoiseJudge(Tiling tiling, double error, double dark);

  // Looks at the tiles that have just reached a count at which they are judged.
  void judge(const Film& film, NoiseMap& noise) const;

  // What the tile needs by its own noise, as of its last look.
  double samples_needed(TileNoise tile) const;
  // What a scout gets however clean it looks, and what any other tile does.
  double scout_samples(const NoiseMap& noise) const;
  static double fewest_samples(const NoiseMap& noise);

 private:
  bool look_at_tile(const Film& film, uint32_t tile, NoiseMap& noise) const;

  double error_, dark_, first_scout_samples_;
};

}  // namespace raykiln
