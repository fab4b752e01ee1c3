// What a scene is a picture of: its objects, less any that are only floor, wall or sky, and less stray points.
#pragma once

#include <functional>

#include "scene/strays.h"

namespace raykiln {

// Calls visit(center, radius) for balls whose convex hull holds the subject, apart from its particles: all those that
// the fence admits belong to it.
void for_each_subject_ball(const Scene& scene, const StrayFence& fence, const std::function<void(Vec3, double)>& visit);

Box subject_bounds(const Scene& scene);

// Adds a matte floor on which the box stands, or else the subject.
void add_ground(Scene& scene, const Box& box, bool is_catcher);
inline void add_ground(Scene& scene, bool is_catcher = false) { add_ground(scene, subject_bounds(scene), is_catcher); }

}  // namespace raykiln
