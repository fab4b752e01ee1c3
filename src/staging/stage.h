// The cameras and the floor of a sequence: fitted once, and kept for all its frames.
#pragma once

#include "staging/framing.h"
#include "staging/viewpoints.h"

namespace raykiln {

class Stage {
 public:
  // `scene` is the frame whose cameras count. The viewpoints must outlive the stage.
  Stage(const Scene& scene, const Settings& settings, const Viewpoints& viewpoints, const Subject& subject);

  // For a frame's scene, from that frame's viewpoint.
  Camera camera(const Scene& scene, uint32_t frame) const;
  // Under the subject, if the settings ask for one.
  void add_floor(Scene& scene) const;

 private:
  Camera own_camera(const Scene& scene, uint32_t index) const;

  Settings settings_;
  const Viewpoints* viewpoints_;
  std::vector<Camera> fitted_;  // one, or each of the scene's
  Box subject_;
  Vec3 pivot_;
};

}  // namespace raykiln
