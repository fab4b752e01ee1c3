// Beckmann's microfacets, whose slopes are Gaussian. math/distributions/facets.cl explains the arguments.
#include "math/vector.cl"

#define INVERSE_ROOT_PI 0.564189584f

// erfc(x) e^(x^2), for x that is not negative (Abramowitz and Stegun 7.1.26).
INLINE Float scaled_erfc(Float x) {
  const Float t = divide(1.0f, 1.0f + 0.3275911f * x);
  return t * (0.254829592f + t * (-0.284496736f + t * (1.421413741f + t * (-1.453152027f + t * 1.061405429f))));
}

INLINE Float error_function(Float x) { return 1.0f - scaled_erfc(x) * exponential(-x * x); }

// Giles 2010, for |x| < 1.
OUT_OF_LINE Float inverse_error_function(Float x) {
  const Float w = -logarithm((1.0f - x) * (1.0f + x)), a = w - 2.5f, b = safe_root(w) - 3.0f;
  const Float middle =
      1.50140941f +
      a * (0.246640727f +
           a * (-4.17768164e-3f +
                a * (-1.25372503e-3f +
                     a * (2.1858087e-4f +
                          a * (-4.39150654e-6f + a * (-3.5233877e-6f + a * (3.43273939e-7f + a * 2.81022636e-8f)))))));
  const Float tail =
      2.83297682f +
      b * (1.00167406f +
           b * (9.43887047e-3f +
                b * (-7.6224613e-3f +
                     b * (5.73950773e-3f +
                          b * (-3.67342844e-3f + b * (1.34934322e-3f + b * (1.00950558e-4f - b * 2.00214257e-4f)))))));
  return x * (w < 5.0f ? middle : tail);
}

OUT_OF_LINE Float beckmann_masking_over_cosine(Float cosine, Float spread_squared) {
  const Float spread = root(maximum(spread_squared, 1e-20f)), steepness = minimum(divide(cosine, spread), 9.0f);
  const Float hidden =
      0.5f * exponential(-square(steepness)) * (spread * INVERSE_ROOT_PI - cosine * scaled_erfc(steepness));
  return divide(1.0f, cosine + maximum(hidden, 0.0f));
}

INLINE Float beckmann_density(Float alpha_squared, Float sine_squared, Float cosine, Float factor) {
  const Float width = alpha_squared * square(cosine), exponent = divide(sine_squared, width);
  return exponent < 60.0f ? divide(factor * exponential(-exponent), PI * width * square(cosine)) : (Float)0.0f;
}

// At alpha = 1. The slope toward the view is found by Newton's method on its CDF, as a function of the slope's erf
// (Jakob 2014).
OUT_OF_LINE Vec3 sample_unit_beckmann(Vec3 view, Vec2 u) {
  const Float edge = 0.999999f, sine = root(square(view.x) + square(view.y)), cosine = view.z;
  const Float steepest = minimum(divide(cosine, maximum(sine, 1e-6f)), 9.0f),
              top = minimum(error_function(steepest), edge);
  const Float share = minimum(maximum(u.x, 1e-6f), edge);
  const Float wanted = share * (cosine * (1.0f + top) + sine * INVERSE_ROOT_PI * exponential(-square(steepest)));
  Float e = top - (top + 1.0f) * error_function(safe_root(-logarithm(share))), along;
#pragma nounroll
  for (int step = 0; step < 4; step++) {
    e = minimum(maximum(e, -edge), top);
    along = inverse_error_function(e);
    const Float excess = cosine * (1.0f + e) + sine * INVERSE_ROOT_PI * exponential(-square(along)) - wanted;
    e -= divide(excess, maximum(cosine - sine * along, 1e-6f));
  }
  const Float across = inverse_error_function((2.0f * u.y - 1.0f) * edge);
  const Vec3 toward = unit_or(vec3(view.x, view.y, 0.0f), vec3(1.0f, 0.0f, 0.0f));
  return vec3(toward.y * across - toward.x * along, -toward.x * across - toward.y * along, 1.0f);
}
