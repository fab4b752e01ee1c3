// From the scene's cameras and the view options to the one camera that takes the picture.
#pragma once

#include "staging/framing.h"

namespace raykiln {

// As for --orbit.
constexpr std::array<double, 2> three_quarter_view{30, 25};

// From the subject to the camera.
Vec3 orbit_direction(std::array<double, 2> orbit, UpAxis up);

// With what the options say of it, but not yet placed.
Camera requested_camera(const Scene& scene, const Settings& settings);

// The result has a position, a look_at and a focus distance.
Camera resolve_camera(const Scene& scene, const Settings& settings, const Subject& subject);
inline Camera resolve_camera(const Scene& scene, const Settings& settings) {
  return resolve_camera(scene, settings, Subject(scene));
}

}  // namespace raykiln
