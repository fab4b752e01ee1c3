// The sheen of cloth: fibres that stand up from the surface (Estevez and Kulla 2017).
#include "math/vector.cl"
#include "shared/material_records.h"

INLINE Float sheen_shadow_fit(Float cosine, Float smoothness) {
  const Float bend = lerp(3.82987f, 3.32435f, smoothness) * to_the_power(cosine, lerp(0.19823f, 0.16801f, smoothness));
  return divide(lerp(21.5473f, 25.3245f, smoothness), 1.0f + bend) + lerp(-1.9776f, -1.27393f, smoothness) * cosine +
         lerp(-4.32054f, -4.85967f, smoothness);
}

// Smith's lambda. The fit covers the lower half of the cosines, and is turned about its end for the rest.
OUT_OF_LINE Float sheen_shadowing(Float cosine, Float alpha) {
  const Float smoothness = square(1.0f - alpha), fit = sheen_shadow_fit(minimum(cosine, 1.0f - cosine), smoothness);
  return exponential(cosine < 0.5f ? fit : 2.0f * sheen_shadow_fit(0.5f, smoothness) - fit);
}

// The BSDF times the cosine, for white fibres and a direction above the surface.
INLINE Float sheen_value(Vec3 view, Float view_shadowing, Vec3 direction, Float alpha) {
  const Float sine_squared = 1.0f - square(unit(add(view, direction)).z), sharpness = divide(1.0f, alpha);
  const Float density = (2.0f + sharpness) * to_the_power(sine_squared, 0.5f * sharpness) * (0.5f / PI);
  return divide(density, 4.0f * maximum(view.z, 1e-7f) * (1.0f + view_shadowing + sheen_shadowing(direction.z, alpha)));
}
