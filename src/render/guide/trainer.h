// Trains a guide, epoch by epoch. The device traces guided paths and adds up what they find; the host fits the cells.
#pragma once

#include <unordered_map>

#include "render/guide/cell_fit.h"
#include "render/learning/paced_kernel.h"
#include "render/learning/scout.h"

namespace raykiln {

// All that the kernels read of a guide.
struct GuideTables {
  struct Key {
    uint32_t key, entry;
  };
  std::vector<Key> keys;
  std::vector<GuideCellRecord> cells;
  std::vector<float> worths;  // of the picture's blocks: its mean brightness over theirs
};

class GuideTrainer {
 public:
  // The scene must be compiled for guiding.
  GuideTrainer(Workbench& bench, Tiling pass_size, double brightness);

  // `variance` is a path's, as in Survey. Roulette weighs it against the path's rays.
  void train_epoch(uint32_t passes, double variance);

  const GuideTables& tables() const { return tables_; }
  void upload(const GuideTables& tables);

 private:
  void fit_cells(double ray_worth);
  void add_cells();
  void fit_blocks();

  Workbench& bench_;
  Scout scout_;
  PacedKernel add_sums_;
  double brightness_;
  uint32_t epochs_ = 0, passes_ = 0;
  GuideTables tables_;
  std::vector<CellFit> fits_;
  std::vector<uint32_t> parents_{0};  // of each cell: the larger one round it, or 0
  std::unordered_map<uint32_t, uint32_t> cell_of_key_;
  cl::Buffer visits_, cell_sums_, block_sums_;
};

}  // namespace raykiln
