#include "formats/local_origin.h"

#include <algorithm>

namespace raykiln {
namespace {

template <class Measure>
double quantile(std::vector<Vec3>& points, double share, const Measure& measure) {
  const auto place = points.begin() + ptrdiff_t(share * double(points.size()));
  std::nth_element(points.begin(), place, points.end(), [&](Vec3 a, Vec3 b) { return measure(a) < measure(b); });
  return measure(*place);
}

}  // namespace

// By quantiles and not by the bounding box, since scanners leave stray points at zero.
Vec3 local_origin(std::span<const Vec3> positions) {
  constexpr size_t most_sampled_points = 4096;
  std::vector<Vec3> samples;
  for (size_t i = 0; i < positions.size(); i += 1 + positions.size() / most_sampled_points)
    if (is_finite(positions[i].as<float>())) samples.push_back(positions[i]);
  if (samples.empty()) return {};

  Vec3 middle;
  for (int axis = 0; axis < 3; axis++) middle[axis] = quantile(samples, 0.5, [&](Vec3 p) { return p[axis]; });
  const double radius = quantile(samples, 0.75, [&](Vec3 p) { return max_component(abs(p - middle)); });
  const double loss =
      quantile(samples, 0.75, [](Vec3 p) { return max_component(abs(p - p.as<float>().as<double>())); });

  // A loss matters from a tenth of a pixel of the whole, or from half a millimetre however large the site is.
  const bool loses_detail = loss > std::min(1e-4 * radius, 5e-4);
  // From further out than any survey lies, a difference might not fit a float.
  constexpr double least_gain = 4, furthest = 1e20;
  const double distance = max_component(abs(middle));
  return loses_detail && distance > least_gain * radius && distance < furthest ? middle : Vec3{};
}

std::vector<Vec3f> relative_to(Vec3 origin, std::span<const Vec3> positions) {
  std::vector<Vec3f> result(positions.size());
  std::ranges::transform(positions, result.begin(), [&](Vec3 position) { return (position - origin).as<float>(); });
  return result;
}

double to_coordinate(const WordReader& text, std::string_view word) {
  const double value = text.to_number(word);
  if (!std::isfinite(float(value))) throw text.error("the number ", quoted_word(word), " is not finite");
  return value;
}

}  // namespace raykiln
