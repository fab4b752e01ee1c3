// Pearson's test of whether samples follow a density.
#pragma once

#include "kernels/probe.h"

namespace raykiln::test {

// Misfits are in standard deviations. A right density goes over this once in three million tries.
constexpr double misfit_limit = 5;

double misfit(const std::vector<double>& observed, const std::vector<double>& expected);

// The same on every call and every platform.
const Rows<3>& random_numbers();

// Directions drawn from the probe NAME_sampled, to be held against NAME_evaluated.
class DirectionSamples {
 public:
  DirectionSamples(const Probes& probes, std::string name, const std::vector<float>& parameters);

  // A sample with a pdf of 0 is a dropped one, and the density has to leave out just as much as is dropped.
  double misfit_to(const std::vector<float>& parameters) const;

  // The share of samples that came with another pdf than their direction evaluates to.
  double share_mislabelled() const { return share_mislabelled_; }

 private:
  const Probes& probes_;
  std::string name_;
  std::vector<double> counts_;
  double dropped_ = 0, share_mislabelled_ = 0;
};

}  // namespace raykiln::test
