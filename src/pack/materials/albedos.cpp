#include "pack/materials/albedos.h"

#include <array>

#include "shared/material_records.h"

namespace raykiln {
namespace {

constexpr int lattice_size = 610;

// With (i + 0.5) / lattice_size as their other number, these make a Fibonacci lattice.
Vec3 lattice_direction(int i) {
  static const auto circle = [] {
    std::array<Vec3, lattice_size> points;
    for (int j = 0; j < lattice_size; j++)
      points[j] = direction_at(pi * (j * 377 % lattice_size + 0.5) / lattice_size, 0);
    return points;
  }();
  return {circle[i].z, circle[i].x, 0};
}

Vec3 view_at(double cosine) { return {std::sqrt(1 - square(cosine)), 0, cosine}; }

double alpha_of(RoughSurface surface) { return std::max(square(surface.roughness), double(MIN_ALPHA)); }

double masking(RoughSurface surface, double cosine) {
  if (cosine <= 0) return 0;
  const double spread_squared = std::max(1 - square(cosine), 0.0) * square(alpha_of(surface));
  if (surface.facets == Microfacets::ggx) return 2 * cosine / (cosine + std::sqrt(square(cosine) + spread_squared));
  if (square(cosine) > 16 * spread_squared) return 1;
  const double a = cosine / std::sqrt(spread_squared);
  return 2 / (1 + std::erf(a) + std::exp(-a * a) / (a * std::sqrt(pi)));
}

// The mean of of_facet(view, normal) over the visible normals. The loss of a glossy surface lies in the lobe's thin
// tail, so the points crowd toward it.
template <class OfFacet>
double mean_over_facets(RoughSurface surface, double cosine, const OfFacet& of_facet) {
  const double alpha = alpha_of(surface);
  const Vec3 view = view_at(cosine), stretched = normalize(Vec3{view.x * alpha, 0, view.z});
  double sum = 0, weights = 0;
  for (int i = 0; i < lattice_size; i++) {
    const double t = (i + 0.5) / lattice_size;
    double weight = t;
    Vec3 normal;
    if (surface.facets == Microfacets::ggx) {  // as the kernels draw them
      const double drop = (1 - t * t) * (1 + stretched.z);
      normal = stretched + lattice_direction(i) * std::sqrt(drop * (2 - drop)) + Vec3{0, 0, 1 - drop};
    } else {  // by their slopes, and weighted by how much of each is seen
      normal = lattice_direction(i) * std::sqrt(-2 * std::log(t)) + Vec3{0, 0, 1};
      weight *= dot(normal, stretched);
    }
    if (weight <= 0) continue;
    sum += weight * of_facet(view, normalize(Vec3{normal.x * alpha, normal.y * alpha, normal.z}));
    weights += weight;
  }
  return sum / weights;
}

double mirrored(RoughSurface surface, Vec3 view, Vec3 facet) {
  return masking(surface, 2 * dot(view, facet) * facet.z - view.z);
}

struct Crossing {
  double reflectance = 1, refracted_cosine = 0;
};

Crossing crossing(double cosine, double eta) {
  const double refracted_squared = 1 - (1 - square(cosine)) / square(eta);
  if (refracted_squared <= 0) return {};
  const double refracted = std::sqrt(refracted_squared);
  const double s = (cosine - eta * refracted) / (cosine + eta * refracted);
  const double p = (eta * cosine - refracted) / (eta * cosine + refracted);
  return {(s * s + p * p) / 2, refracted};
}

// As in lobes/sheen.cl.
double sheen_shadowing(double cosine, double alpha) {
  const double t = square(1 - alpha);
  const auto fit = [t](double x) {
    const double bend = std::lerp(3.82987, 3.32435, t) * std::pow(x, std::lerp(0.19823, 0.16801, t));
    return std::lerp(21.5473, 25.3245, t) / (1 + bend) + std::lerp(-1.9776, -1.27393, t) * x +
           std::lerp(-4.32054, -4.85967, t);
  };
  return std::exp(cosine < 0.5 ? fit(cosine) : 2 * fit(0.5) - fit(1 - cosine));
}

}  // namespace

double mirror_albedo(RoughSurface surface, double cosine) {
  return mean_over_facets(surface, cosine, [&](Vec3 view, Vec3 facet) { return mirrored(surface, view, facet); });
}

double schlick_albedo(RoughSurface surface, double cosine) {
  return mean_over_facets(surface, cosine, [&](Vec3 view, Vec3 facet) {
    const double x = 1 - dot(view, facet);
    return square(square(x)) * x * mirrored(surface, view, facet);
  });
}

double reflected_share(RoughSurface surface, double cosine, double eta) {
  return mean_over_facets(surface, cosine, [&](Vec3 view, Vec3 facet) {
    return crossing(dot(view, facet), eta).reflectance * mirrored(surface, view, facet);
  });
}

double refracted_share(RoughSurface surface, double cosine, double eta) {
  return mean_over_facets(surface, cosine, [&](Vec3 view, Vec3 facet) {
    const auto [reflectance, refracted] = crossing(dot(view, facet), eta);
    return (1 - reflectance) * masking(surface, view.z / eta - facet.z * (dot(view, facet) / eta - refracted));
  });
}

// Mitsuba's rough plastic takes the plain mean over 64 cosines, ends and all. That is 1.5 % short of the integral, and
// makes its base 2 % darker, so scenes that were made with it need the same.
double diffuse_reflected_share(RoughSurface surface, double eta) {
  const bool is_smooth = surface.roughness == 0;
  const int count = is_smooth ? 4096 : 64;
  double sum = 0;
  for (int i = 1; i < count; i++) {
    const double cosine = double(i) / (count - 1);
    sum += 2 * cosine * (is_smooth ? crossing(cosine, eta).reflectance : reflected_share(surface, cosine, eta));
  }
  return sum / count;
}

// The points crowd toward the horizon, as the light does.
double sheen_albedo(double roughness, double cosine) {
  const double alpha = square(roughness), view_shadowing = sheen_shadowing(cosine, alpha);
  const Vec3 view = view_at(cosine);
  double sum = 0;
  for (int i = 0; i < lattice_size; i++) {
    const double t = (i + 0.5) / lattice_size, height = t * t;
    const Vec3 direction = lattice_direction(i) * std::sqrt(1 - square(height)) + Vec3{0, 0, height};
    const double fibres = (2 + 1 / alpha) * std::pow(1 - square(normalize(view + direction).z), 0.5 / alpha);
    sum += 2 * t * fibres / (4 * cosine * (1 + view_shadowing + sheen_shadowing(height, alpha)));
  }
  return sum / lattice_size;
}

}  // namespace raykiln
