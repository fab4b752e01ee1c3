// Scattering in a medium, as a lobe. Its z axis points back along the ray.
#include "lobes/scattering.cl"
#include "math/distributions/henyey_greenstein.cl"

INLINE Response evaluate_phase(Float anisotropy, Vec3 direction) {
  const Float pdf = henyey_greenstein_pdf(-anisotropy, direction.z);
  return (Response){splat(pdf), pdf};
}

INLINE Scatter sample_phase(Float anisotropy, Vec2 u) {
  const Vec3 direction = sample_henyey_greenstein(-anisotropy, u);
  return (Scatter){direction, splat(1.0f), henyey_greenstein_pdf(-anisotropy, direction.z), 1.0f};
}
