// From the scene's cameras and the view options to the one camera that takes the picture.
#pragma once

#include "scene/settings.h"

namespace raykiln {

struct ViewAxes {
  Vec3 right, up, forward;
};

ViewAxes view_axes(Vec3 forward, Vec3 up);

// Whether the two fix a view: neither is zero, and they are not parallel.
bool spans_a_view(Vec3 forward, Vec3 up);

// The result has a position, a look_at and a focus distance.
Camera resolve_camera(const Scene& scene, const Settings& settings);

}  // namespace raykiln
