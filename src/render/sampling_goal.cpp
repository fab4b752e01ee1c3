#include "render/sampling_goal.h"

#include <algorithm>
#include <utility>

namespace raykiln {

SamplingGoal::SamplingGoal(Tiling tiling, Shard shard, uint32_t samples, std::optional<NoiseJudge> judge)
    : samples_(samples), judge_(judge) {
  const std::vector<uint32_t> order = scattered_tiles(tiling);
  for (size_t place = 0; place < order.size(); place++) {
    const Tile tile{order[place], shard.owns(place), judge && place < most_scouts};
    if (tile.is_own || tile.is_scout) tiles_.push_back(tile);
  }
}

double SamplingGoal::samples_wanted(Tile tile, uint32_t samples, const NoiseMap& noise) const {
  if (!judge_) return samples_;
  const TileNoise judged = noise.tiles.empty() ? TileNoise{} : noise.tiles[tile.number];
  const double fewest = tile.is_scout ? judge_->scout_samples(noise) : NoiseJudge::fewest_samples(noise);
  const double needed = tile.is_own ? std::max(judge_->samples_needed(judged), fewest) : fewest;
  if (judged.judged_at == samples && needed <= samples) return samples;
  const double next_look = next_judging(samples);
  return std::min<double>(needed < infinity ? std::max(needed, next_look) : next_look, samples_);
}

std::optional<Task> SamplingGoal::next_task(const Film& film, const NoiseMap& noise) const {
  Task task{.first_sample = samples_, .end_sample = samples_};
  for (const Tile tile : tiles_) {
    const uint32_t samples = film.samples[tile.number];
    const double missing = samples_wanted(tile, samples, noise) - samples;
    if (missing <= 0) continue;
    task.open_tiles++;
    task.paths_to_goal += missing * film.tiling().pixels_in(tile.number);
    if (samples < task.first_sample) {
      task.tiles.clear();
      task.end_sample = std::exchange(task.first_sample, samples);
    }
    if (samples == task.first_sample)
      task.tiles.push_back(tile.number);
    else
      task.end_sample = std::min(task.end_sample, samples);
  }
  if (task.tiles.empty()) return std::nullopt;
  for (const uint32_t tile : task.tiles) task.pixels += film.tiling().pixels_in(tile);
  if (judge_) task.end_sample = std::min(task.end_sample, next_judging(task.first_sample));
  return task;
}

}  // namespace raykiln
