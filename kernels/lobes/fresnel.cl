// Light at a smooth boundary. `eta` is the index of refraction beyond it over that on the viewer's side.
#include "math/vector.cl"

typedef struct {
  Float reflectance;
  Float refracted_cosine;
} Fresnel;

// Exact, for unpolarised light.
INLINE Fresnel dielectric_fresnel(Float cosine, Float eta) {
  cosine = maximum(cosine, 1e-12f);
  const Float refracted = safe_root(1.0f - divide(1.0f - square(cosine), square(eta)));
  const Float s = divide(cosine - eta * refracted, cosine + eta * refracted);
  const Float p = divide(eta * cosine - refracted, eta * cosine + refracted);
  return (Fresnel){refracted > 0.0f ? 0.5f * (s * s + p * p) : (Float)1.0f, refracted};
}

INLINE Vec3 refract(Vec3 view, Vec3 normal, Float eta, Fresnel fresnel) {
  const Float inverse_eta = divide(1.0f, eta);
  return add_scaled(scale(view, -inverse_eta), normal, dot3(view, normal) * inverse_eta - fresnel.refracted_cosine);
}

// Radiance is concentrated as it enters a denser medium. Paths run against the light, so they divide.
INLINE Float radiance_across(Float eta) { return divide(1.0f, square(eta)); }

// How far Schlick's approximation has risen from its value head-on to that at a grazing angle.
INLINE Float schlick_weight(Float cosine) {
  const Float x = saturate(1.0f - cosine);
  return square(square(x)) * x;
}
