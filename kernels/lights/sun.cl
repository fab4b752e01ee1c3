// Directional lights: a disc in the sky, or a point there.
#include "lights/light_sample.cl"
#include "math/distributions/cone.cl"
#include "shared/light_records.h"

INLINE Cone sun_cone(SunRecord sun) { return (Cone){broadcast(sun.toward), sun.cone_height}; }

INLINE LightSample sample_sun(SunRecord sun, Vec2 u) {
  const Mask is_delta = (Float)sun.cone_height == 0.0f;
  const Float pdf = sun.probability * (is_delta ? (Float)1.0f : cone_density(sun_cone(sun)));
  return (LightSample){{sample_cone(sun_cone(sun), u), INFINITY, pdf}, broadcast(sun.emission), is_delta, NO_INDEX};
}

// Zero in directions that do not see the disc.
INLINE Float sun_pdf(SunRecord sun, Vec3 direction) {
  return sun.cone_height > 0.0f ? sun.probability * cone_pdf(sun_cone(sun), direction) : (Float)0.0f;
}
