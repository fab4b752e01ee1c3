// Fits one cell of the guide to what training has added up there.
#pragma once

#include <array>
#include <span>

#include "shared/guide_records.h"

namespace raykiln {

class CellFit {
 public:
  // What a cell holds before it has learned anything.
  static GuideCellRecord blank_record();

  // Takes in an epoch's GuideSums. Older ones fade, since they were shared among lobes that have moved.
  void add(std::span<const uint64_t> sums);
  // With a little of what the larger cell round it has, which steadies a cell of few samples.
  CellFit backed_by(const CellFit& parent) const;
  bool is_ready() const;

  // `ray_worth` is the deviation of radiance, over the picture's mean, that is worth a ray to a path of that same
  // brightness. Where it is 0, roulette is not learned yet.
  void update(GuideCellRecord& record, double ray_worth) const;

 private:
  void fit_lobes(GuideCellRecord& record) const;
  // Returns the mean square of a light sample that is drawn so.
  double fit_light_choice(GuideCellRecord& record) const;

  std::array<double, SUMS_PER_CELL> sums_{};
};

}  // namespace raykiln
