#include "staging/probing.h"

#include <algorithm>
#include <cmath>

namespace raykiln {
namespace {

// It keeps whatever selects the kernels, which then need no compiling of their own.
Shot as_probe(Shot shot) {
  constexpr double pixels = 2048;
  Settings& settings = shot.settings;
  const double aspect = double(settings.width) / settings.height;
  const auto side = [](double length) { return uint32_t(std::clamp(std::round(length), 1.0, double(pixels))); };
  settings.width = side(std::sqrt(pixels * aspect)), settings.height = side(std::sqrt(pixels / aspect));
  settings.spp = 32, settings.seed = 0, settings.filter = Filter::box;
  settings.is_probe = true;
  settings.time_limit.reset(), settings.noise.reset();
  return shot;
}

std::vector<double> probe_coverage(Shot shot, const Probe& probe) {
  shot.shows_coverage = true;
  const Image background = probe(shot);
  std::vector<double> coverage(background.pixel_count());
  // What objects emit leaves a trace far below this rounding.
  for (size_t i = 0; i < coverage.size(); i++)
    coverage[i] = 1 - std::round(background.color(i).x * shot.settings.spp) / shot.settings.spp;
  return coverage;
}

}  // namespace

LightMeter probe_views(const std::vector<Shot>& views, const Probe& probe) {
  LightMeter meter;
  for (const Shot& view : views) {
    const Shot shot = as_probe(view);
    const Image picture = probe(shot);
    const bool has_alpha = picture.channels == 4;
    meter.add(picture, has_alpha ? alpha_of(picture) : probe_coverage(shot, probe),
              has_alpha || max_component(shot.view.background->color) == 0);
  }
  return meter;
}

}  // namespace raykiln
