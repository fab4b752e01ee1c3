#pragma once

#include "kernels/chi_square.h"
#include "support/catch.h"

namespace raykiln::test {

// The samples fit their own density. That they do not fit a slightly `wrong` one shows the test to be sharp.
inline void check_distribution(const Probes& probes, const std::string& name, const std::vector<float>& parameters,
                               const std::vector<float>& wrong) {
  CAPTURE(name, parameters);
  const DirectionSamples samples(probes, name, parameters);
  CHECK(samples.misfit_to(parameters) < misfit_limit);
  CHECK(samples.misfit_to(wrong) > misfit_limit);
  CHECK(samples.share_mislabelled() < 1e-3);
}

}  // namespace raykiln::test
