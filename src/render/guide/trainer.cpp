#include "render/guide/trainer.h"

#include <algorithm>

#include "core/threads.h"
#include "render/caustics/importance.h"

namespace raykiln {
namespace {

constexpr uint32_t visits_for_a_cell = 32, blind_epochs = 3, block_count = GUIDE_BLOCKS * GUIDE_BLOCKS;
// A cell is this share of its distance from the camera, or less under a long lens.
constexpr double cell_angle = 1.0 / 6.5, widest_view = 0.8, nearest_distance = 0.25;

// Below 1, since a rare bright path costs more than a survey shows.
constexpr double ray_worth_factor = 0.6;
// Over the picture's mean.
constexpr double darkest_block = 0.05;

// Of a key that has no cell.
struct Visits {
  uint32_t count;
  uint32_t parent;  // one more than the key of the cell round it, or 0
};

ViewScale cell_sizes(const FrameRecord& frame) {
  const double view = length(to_vector(frame.camera.direction_per_y)) * frame.height;
  ViewScale sizes = pixel_scale(frame.camera, frame.height * cell_angle / std::max(view, widest_view));
  sizes.least = std::max(sizes.least, float(sizes.per_distance * nearest_distance));
  return sizes;
}

}  // namespace

GuideTrainer::GuideTrainer(Workbench& bench, Tiling pass_size, double brightness)
    : bench_(bench),
      scout_(bench, pass_size),
      add_sums_(bench, "build/guide_sums.cl", "add_guide_sums", PacedKernel::Kind::plain),
      brightness_(brightness),
      tables_{.cells = {CellFit::blank_record()}, .worths = std::vector(block_count, 1.0f)},
      fits_(1) {
  tables_.cells[0].share = 0;
  const auto room = [&](size_t bytes) {
    bench.stats.learned_bytes += bytes;
    return bench.device.allocate(bytes, "the guide");
  };
  visits_ = room(GUIDE_KEYS * sizeof(Visits));
  cell_sums_ = room(size_t(GUIDE_CELLS) * SUMS_PER_CELL * sizeof(uint64_t));
  block_sums_ = room(2 * block_count * sizeof(uint64_t));
  LearnedBuffers& learned = bench.scene.learned();
  learned.guide_keys = room(GUIDE_KEYS * sizeof(uint32_t));
  learned.guide_cells = room(GUIDE_CELLS * sizeof(GuideCellRecord));
  learned.guide_worths = room(block_count * sizeof(float));
  bench.stats.learned_bytes += size_t(pass_size.width) * pass_size.height * TRAIL_LENGTH * sizeof(TrailRecord);
}

void GuideTrainer::upload(const GuideTables& tables) {
  std::vector<uint32_t> entries(GUIDE_KEYS);
  for (const auto [key, entry] : tables.keys) entries[key] = entry;
  // Worths on the device are for radiances as they are.
  std::vector<float> worths = tables.worths;
  for (float& worth : worths) worth = float(worth / brightness_);
  const LearnedBuffers& learned = bench_.scene.learned();
  bench_.device.overwrite(learned.guide_keys, entries);
  bench_.device.overwrite(learned.guide_cells, tables.cells);
  bench_.device.overwrite(learned.guide_worths, worths);
  FrameRecord frame = bench_.scene.frame();
  frame.guide_sizes = cell_sizes(frame);
  frame.is_guided = true;
  bench_.scene.set_frame(frame);
}

void GuideTrainer::train_epoch(uint32_t passes, double variance) {
  upload(tables_);
  const LearnedBuffers& learned = bench_.scene.learned();
  const auto [width, height] = scout_.size();
  for (const uint32_t end = passes_ + passes; passes_ < end; passes_++) {
    scout_.leave_trails(passes_);
    add_sums_.run(width * height, bench_.scene.frame_buffer(), learned.trails, scout_.film().sums(),
                  cl_uint(bench_.scene.film_channels()), width, height, learned.guide_keys, learned.guide_cells,
                  learned.guide_worths, visits_, cell_sums_, block_sums_, float(1 / brightness_), passes_);
  }
  const PathCounts counts = scout_.film().read_counts();
  bench_.stats.training_paths += uint64_t(passes) * width * height;
  const double rays = double(counts.rays) / double(counts.paths);
  fit_cells(++epochs_ > blind_epochs ? std::sqrt(variance / rays) * ray_worth_factor / brightness_ : 0);
  add_cells();
  fit_blocks();
}

void GuideTrainer::fit_cells(double ray_worth) {
  const std::vector<uint64_t> sums = bench_.device.download<uint64_t>(cell_sums_, fits_.size() * SUMS_PER_CELL);
  bench_.device.fill_with_zeros(cell_sums_);
  for (size_t cell = 1; cell < fits_.size(); cell++)
    fits_[cell].add(std::span(sums).subspan(cell * SUMS_PER_CELL, SUMS_PER_CELL));
  parallel_for(tables_.keys.size(), 256, [&](size_t begin, size_t end) {
    for (size_t cell = begin + 1; cell <= end; cell++) {
      const uint32_t parent = parents_[cell];
      const CellFit fit = fits_[cell].backed_by(fits_[parent].backed_by(fits_[parents_[parent]]));
      fit.update(tables_.cells[cell], ray_worth);
      tables_.keys[cell - 1].entry = uint32_t(cell) | flag_if(fit.is_ready(), GUIDE_IS_READY);
    }
  });
}

// The most visited first, and so a cell before those within it. They start as copies of it.
void GuideTrainer::add_cells() {
  if (fits_.size() == GUIDE_CELLS) return;
  const std::vector<Visits> visits = bench_.device.download<Visits>(visits_, GUIDE_KEYS);
  std::vector<uint32_t> keys;
  for (uint32_t key = 0; key < GUIDE_KEYS; key++)
    if (visits[key].count >= visits_for_a_cell && !cell_of_key_.contains(key)) keys.push_back(key);
  std::ranges::stable_sort(keys, std::greater(), [&](uint32_t key) { return visits[key].count; });
  keys.resize(std::min(keys.size(), GUIDE_CELLS - fits_.size()));
  for (const uint32_t key : keys) cell_of_key_.emplace(key, cell_of_key_.size() + 1);
  for (const uint32_t key : keys) {
    const auto found = cell_of_key_.find(visits[key].parent - 1);
    const uint32_t parent = parents_.emplace_back(found == cell_of_key_.end() ? 0 : found->second);
    tables_.keys.push_back({key, cell_of_key_[key]});
    tables_.cells.push_back(parent > 0 && parent < fits_.size() ? tables_.cells[parent] : CellFit::blank_record());
  }
  fits_.resize(tables_.cells.size());
}

// A block's own few samples are noisy, so its neighbours count too. The error that matters in the dark is absolute.
void GuideTrainer::fit_blocks() {
  const std::vector<uint64_t> sums = bench_.device.download<uint64_t>(block_sums_, 2 * block_count);
  for (int block = 0; block < int(block_count); block++) {
    double samples = 1, sum = 1;
    for (const int down : {-1, 0, 0, 0, 0, 1}) {
      for (const int right : {-1, 0, 0, 0, 0, 1}) {
        const size_t other = std::clamp(block / GUIDE_BLOCKS + down, 0, GUIDE_BLOCKS - 1) * GUIDE_BLOCKS +
                             std::clamp(block % GUIDE_BLOCKS + right, 0, GUIDE_BLOCKS - 1);
        samples += double(sums[2 * other]), sum += double(sums[2 * other + 1]) / GUIDE_SQUARE_UNIT;
      }
    }
    tables_.worths[block] = float(1 / std::hypot(sum / samples, darkest_block));
  }
}

}  // namespace raykiln
