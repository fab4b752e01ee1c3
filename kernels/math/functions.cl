// Elementary functions over lanes. CPU runtimes call slow library code for most built-ins, so these are plain
// arithmetic. NVIDIA's GPUs have instructions for them that are good to about an ulp.
#include "math/lanes.cl"

#define PI 3.14159265358979f
#define ULP 0x1p-23f
#define BELOW_ONE 0x1.fffffep-1f

INLINE Float square(Float x) { return x * x; }
INLINE Float lerp(Float a, Float b, Float t) { return a + (b - a) * t; }
INLINE Mask is_finite(Float x) { return (as_Uint(x) & 0x7f800000u) != 0x7f800000u; }
INLINE Uint min_uint(Uint a, Uint b) { return a < b ? a : b; }

// with_sign_of takes a magnitude that is not negative. minimum and maximum give b when a is NaN.
#if NVIDIA_PTX
INLINE Float absolute(Float x) { return fabs(x); }
INLINE Float with_sign_of(Float magnitude, Float sign) {
  uint bits;  // a | (b & c) in one instruction, where copysign takes two
  __asm__("lop3.b32 %0, %1, %2, 0x80000000, 0xf8;" : "=r"(bits) : "r"(as_uint(magnitude)), "r"(as_uint(sign)));
  return as_float(bits);
}
INLINE Float minimum(Float a, Float b) { return fmin(a, b); }
INLINE Float maximum(Float a, Float b) { return fmax(a, b); }
#else
INLINE Float absolute(Float x) { return as_Float(as_Uint(x) & 0x7fffffffu); }
INLINE Float with_sign_of(Float magnitude, Float sign) {
  return as_Float(as_Uint(magnitude) | (as_Uint(sign) & 0x80000000u));
}
INLINE Float minimum(Float a, Float b) { return a < b ? a : b; }
INLINE Float maximum(Float a, Float b) { return a > b ? a : b; }
#endif
INLINE Float saturate(Float x) { return minimum(maximum(x, 0.0f), 1.0f); }

#if NVIDIA_PTX
// NVIDIA's compiler wraps the native_ functions in three more instructions for denormals, whatever its options say.
#define PTX_FUNCTION(name, instruction)                 \
  INLINE float name(float x) {                          \
    float y;                                            \
    __asm__(instruction " %0, %1;" : "=f"(y) : "f"(x)); \
    return y;                                           \
  }
PTX_FUNCTION(root, "sqrt.approx.ftz.f32")
PTX_FUNCTION(inverse_root, "rsqrt.approx.ftz.f32")
PTX_FUNCTION(reciprocal, "rcp.approx.ftz.f32")
INLINE Float divide(Float a, Float b) { return a * reciprocal(b); }
#else
INLINE Float root(Float x) { return sqrt(x); }
INLINE Float inverse_root(Float x) { return 1.0f / sqrt(x); }
INLINE Float divide(Float a, Float b) { return a / b; }
#endif
INLINE Float safe_root(Float x) { return root(maximum(x, 0.0f)); }

typedef struct {
  Float x, y;
} Vec2;

// The cosine and sine of an angle given in turns, in [0, 1].
INLINE Vec2 unit_circle(Float turns) {
#if NVIDIA_PTX
  const Float angle = turns * (2.0f * PI) - PI;
  return (Vec2){-native_cos(angle), -native_sin(angle)};
#else
  // Taylor series at half the angle, where they are short, and then the double-angle formulas.
  const Float a = turns * PI - 0.5f * PI, q = a * a;
  const Float s =
      a * (1.0f + q * (-1.0f / 6 + q * (1.0f / 120 + q * (-1.0f / 5040 + q * (1.0f / 362880 - q * 2.4664e-8f)))));
  const Float c = 1.0f + q * (-0.5f + q * (1.0f / 24 + q * (-1.0f / 720 + q * (1.0f / 40320 - q * 2.7050e-7f))));
  return (Vec2){2.0f * s * s - 1.0f, -2.0f * s * c};
#endif
}

// The angle of (x, y) in turns, in [0, 1]: the inverse of unit_circle.
INLINE Float turns_of(Float x, Float y) {
  const Float large = maximum(absolute(x), absolute(y)), small = minimum(absolute(x), absolute(y));
  // Past tan(pi/8), measure from the diagonal: the series of atan is then short.
  const Mask from_diagonal = small > 0.41421356f * large;
  const Float t = divide(from_diagonal ? small - large : small, maximum(from_diagonal ? small + large : large, 1e-30f));
  const Float q = t * t;
  const Float series = 1.0f + q * (-1.0f / 3 + q * (0.2f + q * (-1.0f / 7 + q * (1.0f / 9 - q * 0.0794f))));
  Float turns = t * series * (0.5f / PI) + (from_diagonal ? (Float)0.125f : (Float)0.0f);
  turns = absolute(y) > absolute(x) ? 0.25f - turns : turns;
  turns = x < 0.0f ? 0.5f - turns : turns;
  return y < 0.0f ? 1.0f - turns : turns;
}

// The natural logarithm of a positive normal number.
INLINE Float logarithm(Float x) {
#if NVIDIA_PTX
  return native_log(x);
#else
  // x = m 2^e with m in [sqrt(1/2), sqrt(2)), and log m = 2 atanh((m - 1) / (m + 1)).
  const Uint shifted = as_Uint(x) + (0x3f800000u - 0x3f3504f3u);
  const Float m = as_Float((shifted & 0x007fffffu) + 0x3f3504f3u);
  const Float t = (m - 1.0f) / (m + 1.0f), q = t * t;
  return (to_float(shifted >> 23) - 127.0f) * M_LN2_F + t * (2.0f + q * (2.0f / 3 + q * (2.0f / 5 + q * (2.0f / 7))));
#endif
}

// For x up to 88. Below -87 it gives about 1e-38.
INLINE Float exponential(Float x) {
#if NVIDIA_PTX
  return native_exp(x);
#else
  // e^x = 2^n e^r, with r so small that Taylor's series is short.
  x = maximum(x, -87.0f);
  const Uint biased = truncate(x * M_LOG2E_F + 127.5f);
  const Float r = x - (to_float(biased) - 127.0f) * M_LN2_F;
  return as_Float(biased << 23) *
         (1.0f + r * (1.0f + r * (0.5f + r * (1.0f / 6 + r * (1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720)))))));
#endif
}

// For a base that is not negative.
INLINE Float to_the_power(Float base, Float power) { return exponential(power * logarithm(maximum(base, 1e-30f))); }
