// Which tiles of a film get samples next, and when it has enough.
#pragma once

#include <optional>

#include "film/noise.h"
#include "film/shard.h"

namespace raykiln {

// Tiles that all have `first_sample` samples, and are to have `end_sample`.
struct Task {
  std::vector<uint32_t> tiles;
  uint32_t pixels = 0, first_sample = 0, end_sample = 0;
  size_t open_tiles = 0;     // all that want samples, now or later
  double paths_to_goal = 0;  // a forecast, where the goal is a noise level
};

class SamplingGoal {
 public:
  SamplingGoal(Tiling tiling, Shard shard, uint32_t samples, std::optional<NoiseJudge> judge);

  // Takes the tiles that are furthest behind. Empty when the goal is met.
  std::optional<Task> next_task(const Film& film, const NoiseMap& noise) const;

 private:
  struct Tile {
    uint32_t number;
    bool is_own, is_scout;
  };

  double samples_wanted(Tile tile, uint32_t samples, const NoiseMap& noise) const;

  std::vector<Tile> tiles_;  // the shard's and the scouts, scattered
  uint32_t samples_;
  std::optional<NoiseJudge> judge_;
};

}  // namespace raykiln
