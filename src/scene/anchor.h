// Devices compute in floats, so they get the world with its origin in the part that is in view, and scaled so that this
// part is about one unit across. Floats are then as fine there as they can be, wherever and however large it was built.
#pragma once

#include "scene/settings.h"

namespace raykiln {

struct Anchor {
  Camera camera;  // that it was chosen for
  Vec3 origin;
  double view_radius = 1;  // from the origin to where camera rays start

  // A power of two, so that scaling rounds nothing.
  double scale() const { return std::ldexp(1.0, -std::ilogb(view_radius)); }
  Vec3 to_device(Vec3 point) const { return (point - origin) * scale(); }
  Camera to_device(Camera moved) const;

  // Whether it is nearly as precise for the view of `ideal` as that is.
  bool can_stand_in_for(const Anchor& ideal) const;
};

Anchor find_anchor(const Scene& scene, const Camera& camera, const Settings& settings);

}  // namespace raykiln
