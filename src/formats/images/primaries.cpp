#include "formats/images/primaries.h"

#include <algorithm>

namespace raykiln {
namespace {

bool agree(const Primaries& a, const Primaries& b) {
  return std::ranges::equal(a, b, [](double x, double y) { return std::abs(x - y) < 1e-3; });
}

// The primaries are scaled so that they sum to white at a luminance of 1.
Transform to_xyz_from(const Primaries& p) {
  const auto xyz = [&](size_t i) { return Vec3{p[2 * i], p[2 * i + 1], 1 - p[2 * i] - p[2 * i + 1]}; };
  const Transform unscaled{xyz(0), xyz(1), xyz(2), {}};
  return unscaled * scaling(inverse(unscaled).vector(xyz(3) / xyz(3).y));
}

// Bradford's adaptation, which scales the responses of the eye's three cones.
Transform adaptation(Vec3 from_white, Vec3 to_white) {
  const Transform to_cones{{0.8951, -0.7502, 0.0389}, {0.2664, 1.7135, -0.0685}, {-0.1614, 0.0367, 1.0296}, {}};
  const Vec3 from = to_cones.vector(from_white), to = to_cones.vector(to_white);
  return inverse(to_cones) * scaling({to.x / from.x, to.y / from.y, to.z / from.z}) * to_cones;
}

}  // namespace

Transform to_srgb_from(const Primaries& primaries) {
  if (agree(primaries, srgb_primaries)) return {};
  const Transform ours = to_xyz_from(srgb_primaries), theirs = to_xyz_from(primaries);
  if (agree(primaries, xyz_primaries)) return inverse(ours);
  const Transform result =
      inverse(ours) * adaptation(theirs.vector(Color::all(1)), ours.vector(Color::all(1))) * theirs;
  return std::isnormal(result.determinant()) ? result : Transform{};
}

void transform_colors(Image& image, const Transform& transform) {
  if (transform == Transform{}) return;
  for (size_t i = 0; i < image.pixel_count(); i++) image.set_color(i, transform.vector(image.color(i)));
}

}  // namespace raykiln
