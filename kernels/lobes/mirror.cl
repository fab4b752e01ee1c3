#include "lobes/scattering.cl"

INLINE Scatter sample_mirror(Vec3 color, Vec3 view) {
  return (Scatter){vec3(-view.x, -view.y, view.z), color, 0.0f, 1.0f};
}
