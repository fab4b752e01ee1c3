#include "staging/metering.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace raykiln {
namespace {

double quantile(std::span<const double> levels, double share) {
  return levels.empty() ? 0 : levels[size_t(share * double(levels.size() - 1))];
}

}  // namespace

void LightMeter::add(const Image& picture, const std::vector<double>& coverage, bool rest_is_black) {
  // Of a subject that is all wires or specks, the fullest pixels have to do. Without any, the background is the
  // subject.
  const double fullest = *std::ranges::max_element(coverage);
  Levels& levels = pictures_.emplace_back();
  for (size_t pixel = 0; pixel < coverage.size(); pixel++)
    if (coverage[pixel] >= 0.7 * fullest)
      levels.push_back(max_component(picture.color(pixel)) / (rest_is_black && fullest > 0 ? coverage[pixel] : 1));
  std::ranges::sort(levels);
  const auto added = all_.insert(all_.end(), levels.begin(), levels.end());
  std::ranges::inplace_merge(all_, added);
  least_coverage_ =
      std::min(least_coverage_, std::accumulate(coverage.begin(), coverage.end(), 0.0) / double(coverage.size()));
}

double LightMeter::exposure() const {
  constexpr double middle_grey = 0.3, white = 1, lit_range = 1e4;
  const std::span<const double> lit(std::ranges::upper_bound(all_, quantile(all_, 0.9) / lit_range), all_.end());
  return lit.empty() ? 0 : stops_for(std::min(middle_grey / quantile(lit, 0.5), white / quantile(lit, 0.9)));
}

double LightMeter::highlight() const { return quantile(all_, 0.95); }

double LightMeter::shown_share(double stops) const {
  constexpr double black = 0.025;  // the neutral tone curve makes it about 12 of 255
  double least = 1;
  for (const Levels& levels : pictures_) {
    const auto first_shown = std::ranges::upper_bound(levels, black / std::exp2(stops));
    least = std::min(least, double(levels.end() - first_shown) / double(levels.size()));
  }
  return least;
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

// Adding 0 turns -0 into 0, which prints without a sign.
double stops_for(double gain) { return std::clamp(std::round(20 * std::log2(gain)) / 20, -100.0, 100.0) + 0.0; }

}  // namespace raykiln
