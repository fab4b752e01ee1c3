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

INLINE Float conductor_reflectance(Float cosine, Float eta, Float k) {
  const Float sine_squared = 1.0f - square(cosine), real = square(eta) - square(k) - sine_squared;
  const Float modulus = root(square(real) + square(2.0f * eta * k));
  const Float mixed = 2.0f * cosine * safe_root(0.5f * (modulus + real));
  const Float s = modulus + square(cosine), p = modulus * square(cosine) + square(sine_squared);
  const Float p_over_s = divide(p - mixed * sine_squared, maximum(p + mixed * sine_squared, 1e-30f));
  return saturate(0.5f * divide(s - mixed, s + mixed) * (1.0f + p_over_s));
}

// Exact too, for a complex index of refraction.
OUT_OF_LINE Vec3 conductor_fresnel(Float cosine, Vec3 eta, Vec3 k) {
  cosine = minimum(maximum(cosine, 1e-6f), 1.0f);
  return vec3(conductor_reflectance(cosine, eta.x, k.x), conductor_reflectance(cosine, eta.y, k.y),
              conductor_reflectance(cosine, eta.z, k.z));
}

INLINE Float head_on_reflectance(Float eta) { return square(divide(eta - 1.0f, eta + 1.0f)); }

// At an index of 1 refraction does not bend, and the microfacet that caused it cannot be found again.
INLINE Mask bends_light(Float eta) { return absolute(eta - 1.0f) > 1e-3f; }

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
