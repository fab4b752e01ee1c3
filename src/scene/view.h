// From the scene's cameras and the view options to the one camera that takes the picture.
#pragma once

#include "scene/settings.h"

namespace raykiln {

// As for --orbit.
constexpr std::array<double, 2> three_quarter_view{30, 25};

struct ViewAxes {
  Vec3 right, up, forward;
};

ViewAxes view_axes(Vec3 forward, Vec3 up);

// Whether the two fix a view: neither is zero, and they are not parallel.
bool spans_a_view(Vec3 forward, Vec3 up);

// The result has a position, a look_at and a focus distance.
Camera resolve_camera(const Scene& scene, const Settings& settings);

// The camera and the floor of a sequence: fitted to one frame, and kept for all.
class Stage {
 public:
  Stage(const Scene& scene, const Settings& settings);

  // Gives a frame's scene the floor, and the camera at its place on the turntable. Returns the settings without the
  // options that are thereby carried out.
  Settings set_up(Scene& scene, uint32_t frame) const;

 private:
  Settings settings_;
  Box subject_;
  Camera camera_;
  Vec3 pivot_;
};

}  // namespace raykiln
