// A room whose walls face inward is open to a camera outside, which sees through their backs, but closed to light.
// Taking away the walls that the camera does not see lets the light in, as in a doll's house.
#pragma once

#include "scene/settings.h"

namespace raykiln {

// Of the pixels that show a mesh, the share that see it through the back of a one-sided triangle.
double share_seen_through_walls(const Scene& scene, const Camera& camera, const Settings& settings);

// Removes the one-sided triangles that the camera sees through.
void cut_away_walls(Scene& scene, const Camera& camera, const Settings& settings);

}  // namespace raykiln
