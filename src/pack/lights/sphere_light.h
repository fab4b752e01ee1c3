#pragma once

#include "pack/lights/light_tree.h"
#include "pack/lights/reachable_cap.h"

namespace raykiln {

inline LocalLight sphere_light(const Sphere& sphere, Cap cap, Color emission, uint32_t traits, uint32_t primitive) {
  const double area = 2 * pi * square(sphere.radius) * cap.height;
  const double rim = cap.height < 1 ? std::sqrt(cap.height * (2 - cap.height)) : 1;
  return {.record = {.position = to_triple(sphere.center),
                     .kind = LIGHT_SPHERE | traits,
                     .first = to_triple(cap.axis),
                     .size = float(sphere.radius),
                     .spread = float(cap.height),
                     .emission = to_triple(emission),
                     .primitive = primitive},
          .center = sphere.center + cap.axis * (sphere.radius * (1 - cap.height / 2)),
          .radius = sphere.radius * rim,
          .intensity = mean(emission) * area / (2 + cap.height)};  // a flat cap shows half its area, a sphere a quarter
}

}  // namespace raykiln
