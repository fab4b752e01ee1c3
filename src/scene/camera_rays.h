// A camera as the linear map from film positions to rays.
#pragma once

#include "scene/settings.h"

namespace raykiln {

// Film positions are in image heights, right and up from the middle. Directions have a depth of 1.
struct CameraRays {
  ViewAxes axes;
  Vec3 origin, direction;                  // at the middle
  double origin_spread, direction_spread;  // their change per image height
  double aspect, aperture;
  double origin_per_lens, direction_per_lens;  // their change per unit of length across the lens

  Vec3 across(double x, double y) const { return axes.right * x + axes.up * y; }
  Vec3 origin_at(double x, double y) const { return origin + across(x, y) * origin_spread; }
  Vec3 direction_at(double x, double y) const { return direction + across(x, y) * direction_spread; }
};

// Rays start at `near`, or just before `objects` where that is further: a distant camera then costs no precision.
CameraRays camera_rays(const Camera& camera, const Settings& settings, const Box& objects);

}  // namespace raykiln
