// What follows from the axis that points up.
#pragma once

#include "scene/scene.h"

namespace raykiln {

inline Vec3 up_vector(UpAxis up) { return up == UpAxis::y ? Vec3{0, 1, 0} : Vec3{0, 0, 1}; }

// Turns a world whose up is Y into one whose up is `up`.
inline Transform from_y_up(UpAxis up) {
  return up == UpAxis::y ? Transform{} : Transform{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}};
}

// From the directions of a background's map to the scene's.
inline Transform map_axes(const Background& background, UpAxis up) {
  return from_y_up(up) * rotation({0, 1, 0}, radians(background.rotation)) * background.orientation;
}

}  // namespace raykiln
