#include "lobes/fresnel.cl"
#include "lobes/mirror.cl"

INLINE Scatter sample_glass(Vec3 color, Float eta, Vec3 view, Float u) {
  const Fresnel fresnel = dielectric_fresnel(view.z, eta);
  const Scatter refraction = {refract(view, vec3(0.0f, 0.0f, 1.0f), eta, fresnel), scale(color, radiance_across(eta)),
                              0.0f, eta};
  return choose_scatter(u < fresnel.reflectance, sample_mirror(splat(1.0f), view), refraction);
}
