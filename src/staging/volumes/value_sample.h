// How a grid's values are distributed, from a fixed sample of its blocks.
#pragma once

#include <functional>

#include "scene/volume_grid.h"

namespace raykiln {

class ValueSample {
 public:
  using Measure = std::function<double(double value)>;

  explicit ValueSample(const VolumeGrid& grid);

  // Over all the cells of the grid.
  double sum(const Measure& measure) const;
  // The value at and above which this share of that sum lies.
  double level_enclosing(double share, const Measure& measure) const;
  double quantile(double share) const;
  // Rising. Empty if there are more than `most`.
  std::vector<double> distinct_values(size_t most) const;

  // The means of the two classes into which the values fall best (Otsu 1979).
  std::array<double, 2> class_means() const;

  ValueSample magnitudes() const;
  // As an instrument would have measured without its faults: the few most extreme values, and the negative one that
  // pads a scan beyond its field of view, become the next in rank.
  ValueSample without_artefacts() const;

 private:
  struct Entry {
    double value, cells;  // that it stands for
  };

  std::vector<Entry> entries_;  // rising, and never empty
};

}  // namespace raykiln
