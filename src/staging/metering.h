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
  // The share of the subject that this exposure lifts out of the black.
  double shown_share(double stops) const;

 private:
  std::vector<double> levels_;  // of the subject's pixels, rising
};

// Of a picture whose subject is known only by its alpha, if it has any.
double metered_exposure(const Image& picture);

std::vector<double> alpha_of(const Image& picture);

}  // namespace raykiln
