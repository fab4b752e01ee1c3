#include "render/sampling_goal.h"

#include <algorithm>
#include <utility>

namespace raykiln {

SamplingGoal::SamplingGoal(Tiling tiling, Shard shard, uint32_t samples, std::optional<double> noise)
    : samples_(samples), noise_(noise) {
  const std::vector<uint32_t> order = scattered_tiles(tiling);
  for (size_t place = 0; place < order.size(); place++)
    if (shard.owns(place)) tiles_.push_back(order[place]);
}

double SamplingGoal::samples_wanted(uint32_t tile, uint32_t samples, const NoiseMap& noise) const {
  if (!noise_) return samples_;
  const TileNoise judged = noise.tiles.empty() ? TileNoise{} : noise.tiles[tile];
  const double needed = samples_needed(judged, *noise_), next_look = next_judging(samples);
  if (judged.judged_at == samples && needed <= samples) return samples;
  return std::min<double>(needed < infinity ? std::max(needed, next_look) : next_look, samples_);
}

std::optional<Task> SamplingGoal::next_task(const Film& film, const NoiseMap& noise) const {
  Task task{.first_sample = samples_, .end_sample = samples_};
  for (const uint32_t tile : tiles_) {
    const uint32_t samples = film.samples[tile];
    const double missing = samples_wanted(tile, samples, noise) - samples;
    if (missing <= 0) continue;
    task.open_tiles++;
    task.paths_to_goal += missing * film.tiling().pixels_in(tile);
    if (samples < task.first_sample) {
      task.tiles.clear();
      task.end_sample = std::exchange(task.first_sample, samples);
    }
    if (samples == task.first_sample)
      task.tiles.push_back(tile);
    else
      task.end_sample = std::min(task.end_sample, samples);
  }
  if (task.tiles.empty()) return std::nullopt;
  for (const uint32_t tile : task.tiles) task.pixels += film.tiling().pixels_in(tile);
  if (noise_) task.end_sample = std::min(task.end_sample, next_judging(task.first_sample));
  return task;
}

}  // namespace raykiln
