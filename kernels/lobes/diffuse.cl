#include "lobes/scattering.cl"
#include "math/distributions/cosine.cl"

INLINE Response evaluate_diffuse(Vec3 color, Vec3 direction) {
  const Float pdf = cosine_pdf(direction);
  return (Response){scale(color, pdf), pdf};
}

INLINE Scatter sample_diffuse(Vec3 color, Vec2 u) {
  const Vec3 direction = sample_cosine(u);
  return (Scatter){direction, color, cosine_pdf(direction), 1.0f};
}
