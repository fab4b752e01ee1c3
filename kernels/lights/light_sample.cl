#include "math/distributions/target.cl"

typedef struct {
  Target target;   // its pdf includes the chance of choosing the light
  Vec3 radiance;   // from a light without extent, the irradiance
  Mask is_delta;   // no scattered ray can hit this light
  Uint primitive;  // NO_INDEX unless the light is geometry
  Uint number;     // a LightNumber; NO_INDEX from within a sphere, where it sends no photons
} LightSample;

INLINE LightSample choose_light_sample(Mask mask, LightSample a, LightSample b) {
  return (LightSample){choose_target(mask, a.target, b.target), choose(mask, a.radiance, b.radiance),
                       mask ? a.is_delta : b.is_delta, mask ? a.primitive : b.primitive, mask ? a.number : b.number};
}

// The power heuristic: the weight of a sample drawn with `pdf` that `other_pdf` could also have drawn.
INLINE Float mis_weight(Float pdf, Float other_pdf) { return divide(1.0f, 1.0f + square(divide(other_pdf, pdf))); }
