// What a scene is a picture of: its objects, less any that are only floor, wall or sky, and less stray points.
#pragma once

#include <functional>

#include "scene/strays.h"

namespace raykiln {

// Calls visit(center, radius) for balls whose convex hull holds the subject, apart from its particles: all those that
// the fence admits belong to it.
void for_each_subject_ball(const Scene& scene, const StrayFence& fence, const std::function<void(Vec3, double)>& visit);

Box subject_bounds(const Scene& scene);

inline Vec3 up_vector(UpAxis up) { return up == UpAxis::y ? Vec3{0, 1, 0} : Vec3{0, 0, 1}; }

// Turns a world whose up is Y into one whose up is `up`.
inline Transform from_y_up(UpAxis up) {
  return up == UpAxis::y ? Transform{} : Transform{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {}};
}

// From the directions of a background's map to the scene's.
inline Transform map_axes(const Background& background, UpAxis up) {
  return from_y_up(up) * rotation({0, 1, 0}, radians(background.rotation)) * background.orientation;
}

// Adds a matte floor on which the box stands, or else the subject.
void add_ground(Scene& scene, const Box& box);
inline void add_ground(Scene& scene) { add_ground(scene, subject_bounds(scene)); }

}  // namespace raykiln
