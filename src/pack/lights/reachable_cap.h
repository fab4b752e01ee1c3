// An opaque sphere splits the world in two, and paths stay on the side where they start. Of an emitting sphere that
// it cuts, they can only reach a cap.
#pragma once

#include <vector>

#include "scene/camera_rays.h"

namespace raykiln {

struct Cap {
  Vec3 axis{0, 0, 1};
  double height = 2;  // in radii: 2 is the whole sphere, and 0 none of it
};

class CapFinder {
 public:
  CapFinder(const Scene& scene, const CameraRays& rays);

  // The smallest cap that any one opaque sphere leaves. A wrong cap could only add noise: light from outside it is
  // left to scattered rays.
  Cap reachable_cap(const Sphere& emitter) const;

 private:
  struct Barrier {
    const Sphere* sphere;
    bool camera_is_inside;
  };
  std::vector<Barrier> barriers_;
};

}  // namespace raykiln
