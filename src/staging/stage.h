// The camera and the floor of a sequence: fitted once, and kept for all its frames.
#pragma once

#include "staging/framing.h"

namespace raykiln {

class Stage {
 public:
  // `scene` is the frame whose cameras count.
  Stage(const Scene& scene, const Settings& settings, const Subject& subject);

  // For a frame's scene, at its place on the turntable.
  Camera camera(const Scene& scene, uint32_t frame) const;
  // Under the subject, if the settings ask for one.
  void add_floor(Scene& scene) const;

 private:
  Settings settings_;
  Camera camera_;
  Box subject_;
  Vec3 pivot_;
};

}  // namespace raykiln
