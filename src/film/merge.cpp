#include "film/merge.h"

#include <algorithm>

#include "core/error.h"

namespace raykiln {
namespace {

void copy_tile(const RenderState& part, uint32_t tile, RenderState& whole) {
  const Film& film = part.film;
  const bool has_noise = !part.noise.tiles.empty() && !whole.noise.tiles.empty();
  whole.film.samples[tile] = film.samples[tile];
  if (has_noise) whole.noise.tiles[tile] = part.noise.tiles[tile];
  for (uint32_t n = 0; n < film.tiling().pixels_in(tile); n++) {
    const size_t pixel = film.tiling().pixel_of(tile, n);
    add_sums(whole.film, pixel, std::span(film.sums).subspan(pixel * film.channels, film.channels), film.unit);
    if (has_noise) std::copy_n(&part.noise.colors[pixel * 3], 3, &whole.noise.colors[pixel * 3]);
  }
}

// A shard has also rendered the scouts that belong to others.
void keep_own_tiles(RenderState& part) {
  Film& film = part.film;
  const std::vector<uint32_t> order = scattered_tiles(film.tiling());
  for (size_t place = 0; place < order.size(); place++) {
    const uint32_t tile = order[place];
    if (part.shard.owns(place) || film.samples[tile] == 0) continue;
    film.samples[tile] = 0;
    if (!part.noise.tiles.empty()) part.noise.tiles[tile] = {};
    for (uint32_t n = 0; n < film.tiling().pixels_in(tile); n++)
      std::fill_n(&film.sums[film.tiling().pixel_of(tile, n) * film.channels], film.channels, 0);
  }
}

// As in "1,4-7", which is how Slurm's --array takes them.
std::string missing_indices(const std::map<uint32_t, std::string>& present, uint32_t count) {
  std::string text;
  uint32_t first = 0;
  const auto end_gap = [&](uint32_t end) {
    if (end > first) text += concat(text.empty() ? "" : ",", first) + (end > first + 1 ? concat("-", end - 1) : "");
    first = end + 1;
  };
  for (const auto& entry : present) end_gap(entry.first);
  end_gap(count);
  return text;
}

}  // namespace

void Merger::check_fit(const RenderState& part, const std::string& name) const {
  std::string difference = describe_difference(whole_.identity, part.identity);
  if (difference.empty() && !part.film.has_shape_of(whole_.film)) difference = "their films have different shapes";
  if (difference.empty() && part.shard.count != whole_.shard.count)
    difference = concat("there are ", whole_.shard.count, " shards there and ", part.shard.count, " here");
  if (const auto twin = names_.find(part.shard.index); difference.empty() && twin != names_.end())
    throw input_error(name, " repeats shard ", part.shard.index, " of ", part.shard.count, ", which is in ",
                      twin->second, "; give each part once");
  if (difference.empty() && part.goal != whole_.goal)
    difference = concat("it is ", whole_.goal, " there and ", part.goal, " here");
  if (!difference.empty()) throw input_error(name, " does not belong with ", names_.begin()->second, ": ", difference);
}

void Merger::add(RenderState part, const std::string& name) {
  const uint32_t index = part.shard.index;
  keep_own_tiles(part);
  if (names_.empty()) {
    whole_ = std::move(part);
  } else {
    check_fit(part, name);
    for (uint32_t tile = 0; tile < part.film.samples.size(); tile++)
      if (part.film.samples[tile] > 0) copy_tile(part, tile, whole_);
    whole_.noise.last_surprise = std::max(whole_.noise.last_surprise, part.noise.last_surprise);
    whole_.is_finished &= part.is_finished;
    whole_.render_seconds = std::max(whole_.render_seconds, part.render_seconds);
    // The first shard speaks for all, so that their order does not matter.
    if (index == 0) {
      whole_.layers = std::move(part.layers);
      whole_.output = part.output, whole_.overlay = part.overlay, whole_.pose = part.pose;
    }
  }
  names_[index] = name;
}

RenderState Merger::finish() && {
  const uint32_t count = whole_.shard.count;
  if (names_.size() < count)
    throw input_error("of ", count, " shards, these are missing: ", missing_indices(names_, count),
                      "; render each with --shard I/", count);
  whole_.shard = {};
  return std::move(whole_);
}

}  // namespace raykiln
