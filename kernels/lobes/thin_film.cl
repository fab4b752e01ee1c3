// The colours of a thin film, as KHR_materials_iridescence has them (after Belcour and Barla 2017).
#include "lobes/fresnel.cl"

typedef struct {
  Float ior, cosine;  // inside it
  Float reflectance;  // of its top
  Vec3 fringes[2];    // of light that goes once and twice down and up
} ThinFilm;

// One Gaussian of the eye's response, in the Fourier domain, at a difference of paths in micrometres.
INLINE Float eye_response(Float path, float weight, float turns_per_micrometre, float damping) {
  const Float turns = path * turns_per_micrometre;
  return weight * unit_circle(turns - to_float(truncate(turns))).x * exponential(-damping * square(path));
}

OUT_OF_LINE Vec3 fringe_color(Float path) {
  const Float x = eye_response(path, 0.84659f, 1.6810f, 0.170855f) + eye_response(path, 0.15387f, 2.2399f, 0.178766f);
  const Float y = eye_response(path, 1.00022f, 1.7953f, 0.367331f),
              z = eye_response(path, 1.00113f, 2.2084f, 0.261035f);
  return vec3(3.2404542f * x - 1.5371385f * y - 0.4985314f * z, -0.969266f * x + 1.8760108f * y + 0.041556f * z,
              0.0556434f * x - 0.2040259f * y + 1.0572252f * z);
}

INLINE ThinFilm thin_film(Float cosine, Float ior, Float nanometres) {
  ThinFilm film = {.ior = lerp(1.0f, maximum(ior, 1.0f), saturate(nanometres * (1.0f / 0.03f)))};  // it fades out
  film.cosine = safe_root(1.0f - divide(1.0f - square(cosine), square(film.ior)));
  film.reflectance = lerp(head_on_reflectance(film.ior), 1.0f, schlick_weight(cosine));
  const Float path = 2e-3f * film.ior * maximum(nanometres, 0.0f) * film.cosine;
  film.fringes[0] = fringe_color(path);
  film.fringes[1] = fringe_color(2.0f * path);
  return film;
}

INLINE Float film_channel(const ThinFilm* film, Float base_head_on, Float first_fringe, Float second_fringe) {
  const Float amplitude = root(minimum(base_head_on, 0.9999f));
  const Float eta = divide(1.0f + amplitude, (1.0f - amplitude) * film->ior);
  const Float bottom = lerp(head_on_reflectance(eta), 1.0f, schlick_weight(film->cosine));
  const Float passes = 1.0f - film->reflectance, echo = minimum(film->reflectance * bottom, 0.9999f);
  const Float returned = divide(square(passes) * bottom, 1.0f - echo);
  // Reflection off a denser base turns the phase by half a wave.
  const Float fringes = root(echo) * (eta < 1.0f ? first_fringe : -first_fringe) + echo * second_fringe;
  return saturate(film->reflectance + returned + 2.0f * (returned - passes) * fringes);
}

// Over a base that would reflect this much head-on without it.
OUT_OF_LINE Vec3 film_reflectance(const ThinFilm* film, Vec3 base) {
  const Vec3 first = film->fringes[0], second = film->fringes[1];
  return vec3(film_channel(film, base.x, first.x, second.x), film_channel(film, base.y, first.y, second.y),
              film_channel(film, base.z, first.z, second.z));
}
