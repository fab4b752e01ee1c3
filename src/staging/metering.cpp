#include "staging/metering.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace raykiln {

void LightMeter::add(const Image& picture, const std::vector<double>& coverage, bool rest_is_black) {
  // Of a subject that is all wires or specks, the fullest pixels have to do. Without any, the background is the
  // subject.
  const double fullest = *std::ranges::max_element(coverage);
  for (size_t pixel = 0; pixel < coverage.size(); pixel++)
    if (coverage[pixel] >= 0.7 * fullest)
      levels_.push_back(max_component(picture.color(pixel)) / (rest_is_black && fullest > 0 ? coverage[pixel] : 1));
  std::ranges::sort(levels_);
}

double LightMeter::exposure() const {
  constexpr double middle_grey = 0.3, highlight = 1, lit_range = 1e4;
  const auto quantile = [](std::span<const double> levels, double share) {
    return levels[size_t(share * double(levels.size() - 1))];
  };
  if (levels_.empty() || levels_.back() <= 0) return 0;
  const std::span<const double> lit(std::ranges::upper_bound(levels_, quantile(levels_, 0.9) / lit_range),
                                    levels_.end());
  const double gain = std::min(middle_grey / quantile(lit, 0.5), highlight / quantile(lit, 0.9));
  // Rounded, so that devices which differ in a sum's last bits all but always agree.
  return std::clamp(std::round(20 * std::log2(gain)) / 20, -100.0, 100.0) + 0.0;
}

double LightMeter::shown_share(double stops) const {
  constexpr double black = 0.025;  // the neutral tone curve makes it about 12 of 255
  if (levels_.empty()) return 0;
  return double(levels_.end() - std::ranges::upper_bound(levels_, black / std::exp2(stops))) / double(levels_.size());
}

std::vector<double> alpha_of(const Image& picture) {
  std::vector<double> alpha(picture.pixel_count());
  for (size_t pixel = 0; pixel < alpha.size(); pixel++) alpha[pixel] = picture.alpha(pixel);
  return alpha;
}

double metered_exposure(const Image& picture) {
  LightMeter meter;
  meter.add(picture, alpha_of(picture), true);
  return meter.exposure();
}

}  // namespace raykiln
