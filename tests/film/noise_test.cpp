#include "film/noise.h"

#include "core/hash.h"
#include "film/film_file.h"
#include "film/merge.h"
#include "render/sampling_goal.h"
#include "support/catch.h"

using namespace raykiln;

namespace {

// Each sample is `dim`, but in the columns before `lit_columns` one in 2,000 also finds a lamp that adds 0.8 to the
// mean.
struct RareLight {
  double dim;
  uint32_t lit_columns, width = 128, height = 96;

  static constexpr uint32_t rarity = 2000, cap = 4096;

  // The lamp comes at distances that depend on the pixel alone, so the sums do not depend on the tasks.
  uint64_t sum(size_t pixel, uint32_t samples, double unit) const {
    double total = dim * samples;
    uint64_t state = pixel;
    for (double at = 0; pixel % width < lit_columns; total += 0.8 * rarity) {
      state = hash_bytes(std::to_string(state));
      at -= rarity * std::log((double(state >> 11) + 1) * 0x1p-53);
      if (at >= samples) break;
    }
    return uint64_t(total / unit);
  }

  RenderState blank(Shard shard = {}) const {
    RenderState state{.shard = shard, .film = blank_film({.width = width, .height = height})};
    state.film.unit = 0x1p-10;
    state.film.sums.resize(state.film.sum_count());
    return state;
  }

  RenderState render(RenderState state, uint32_t most = cap) const {
    Film& film = state.film;
    const NoiseJudge judge(film.tiling(), 0.2, 0.1);
    const SamplingGoal goal(film.tiling(), state.shard, most, judge);
    while (const auto task = goal.next_task(film, state.noise)) {
      for (const uint32_t tile : task->tiles) {
        film.samples[tile] = task->end_sample;
        for (uint32_t n = 0; n < film.tiling().pixels_in(tile); n++) {
          const size_t pixel = film.tiling().pixel_of(tile, n);
          std::fill_n(&film.sums[3 * pixel], 3, sum(pixel, task->end_sample, film.unit));
        }
      }
      judge.judge(film, state.noise);
    }
    return state;
  }

  double mean_of_lit(const Film& film) const {
    const Image image = develop(film);
    double total = 0;
    for (uint32_t y = 0; y < height; y++)
      for (uint32_t x = 0; x < lit_columns; x++) total += image.color(x, y).x;
    return total / (lit_columns * height);
  }
};

}  // namespace

TEST_CASE("a region is not finished before it has found its light") {
  const RareLight light = GENERATE(RareLight{0, 128}, RareLight{0.125, 128}, RareLight{0.125, 20});
  CAPTURE(light.dim, light.lit_columns);
  CHECK(light.mean_of_lit(light.render(light.blank()).film) == Approx(light.dim + 0.8).margin(0.05));
}

TEST_CASE("a region that is truly black or flat comes to an end") {
  const RareLight flat{GENERATE(0.0, 0.5), 0};
  const SampleCounts counts = count_samples(flat.render(flat.blank(), most_samples).film);
  CHECK(counts.fewest == 16);
  CHECK(counts.most == 96);

  const RareLight beside_a_lamp{flat.dim, 20};
  CHECK(count_samples(beside_a_lamp.render(beside_a_lamp.blank()).film).fewest < RareLight::cap);
}

TEST_CASE("shards and resumes wait as long for rare light as the whole picture does") {
  const RareLight light{0.125, 20};
  const Film whole = light.render(light.blank()).film;
  Merger merger;
  for (const uint32_t index : {2, 0, 1}) merger.add(light.render(light.blank({index, 3})), "part");
  const Film merged = std::move(merger).finish().film;
  CHECK((merged.samples == whole.samples && merged.sums == whole.sums));

  const Film resumed = light.render(decode_film_file(encode_film_file(light.render(light.blank(), 200)), "")).film;
  CHECK((resumed.samples == whole.samples && resumed.sums == whole.sums));
}
