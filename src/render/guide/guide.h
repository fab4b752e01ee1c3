// Decides whether a picture is guided, and by how well trained a guide. Training grows with the samples that have been
// taken, so a short render pays for little of it, and a longer one starts with the same samples.
#pragma once

#include "render/batch.h"
#include "render/guide/trainer.h"

namespace raykiln {

class Guide {
 public:
  // `before_paths` is called with the first sample of a stage, before any paths are traced for it.
  Guide(Workbench& bench, std::function<void(uint32_t)> before_paths);

  // The samples before this one are never guided.
  static uint32_t first_sample(const Workbench& bench);
  // Whether the kernels have guiding from the start, before it is known to pay.
  static bool is_compiled_ahead(const Workbench& bench);

  // Returns the samples that are guided in the same way as this one.
  SampleSpan prepare(uint32_t sample);

 private:
  struct Stage {
    uint32_t first_sample;
    std::optional<GuideTables> tables;  // none if it is not guided
  };

  void add_stage();
  bool is_worth_a_try();
  void train_until(uint32_t epochs);
  void judge();
  uint32_t sample_that_affords(uint32_t epochs, double thrift = 1) const;

  Workbench& bench_;
  std::function<void(uint32_t)> before_paths_;
  std::optional<GuideTrainer> trainer_;
  Survey plain_;
  double variance_ = 0, gain_ = 0;  // with the guide, as last judged
  uint32_t epochs_ = 0;
  std::vector<Stage> stages_;
  uint32_t next_stage_;  // its first sample
  size_t uploaded_ = 0;
};

}  // namespace raykiln
