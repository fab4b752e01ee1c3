// How bright a picture's subject is, and what exposure shows it.
#pragma once

#include "core/image.h"

namespace raykiln {

class LightMeter {
 public:
  // `coverage` has the share of each pixel that shows an object. Where nothing else has light, a pixel that is partly
  // covered tells the level of that part.
  void add(const Image& picture, const std::vector<double>& coverage, bool rest_is_black);

  // In stops. It puts the middle of what is lit at a middle grey, unless that would burn out more than the highlights.
  double exposure() const;
  // The level that only a twentieth of the subject exceeds.
  double highlight() const;

  // These two are of the worst picture: the share of its subject that an exposure lifts out of the black, and the share
  // of it that the subject fills.
  double shown_share(double stops) const;
  double coverage() const { return least_coverage_; }

 private:
  using Levels = std::vector<double>;  // of the subject's pixels, rising

  std::vector<Levels> pictures_;
  Levels all_;
  double least_coverage_ = 1;
};

// Of a picture whose subject is known only by its alpha, if it has any.
double metered_exposure(const Image& picture);

std::vector<double> alpha_of(const Image& picture);

// Rounded, so that devices which differ in a sum's last bits all but always agree.
double stops_for(double gain);

}  // namespace raykiln
