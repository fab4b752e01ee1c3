#include "pack/materials/albedo_table.h"

#include <array>
#include <functional>

#include "core/threads.h"
#include "core/vector.h"

namespace raykiln {
namespace {

// What one facet contributes, given the view, the facet's normal and GGX's alpha.
using FacetAlbedo = std::function<double(Vec3, Vec3, double)>;

double masking(double cosine, double alpha) {
  return cosine > 0 ? 2 * cosine / (cosine + std::sqrt(std::lerp(square(cosine), 1.0, square(alpha)))) : 0;
}

double mirrored(Vec3 view, Vec3 facet, double alpha) { return masking(2 * dot(view, facet) * facet.z - view.z, alpha); }

double schlick_weighted(Vec3 view, Vec3 facet, double alpha) {
  const double x = 1 - dot(view, facet);
  return square(square(x)) * x * mirrored(view, facet, alpha);
}

FacetAlbedo through_boundary(double eta) {
  return [eta](Vec3 view, Vec3 facet, double alpha) {
    const double cosine = dot(view, facet), refracted_squared = 1 - (1 - square(cosine)) / square(eta);
    if (refracted_squared <= 0) return mirrored(view, facet, alpha);
    const double refracted = std::sqrt(refracted_squared);
    const double reflectance = (square((cosine - eta * refracted) / (cosine + eta * refracted)) +
                                square((eta * cosine - refracted) / (eta * cosine + refracted))) /
                               2;
    const double downward = view.z / eta - facet.z * (cosine / eta - refracted);
    return std::lerp(masking(downward, alpha), mirrored(view, facet, alpha), reflectance);
  };
}

// The mean over visible normals, drawn as the kernels draw them, on a Fibonacci lattice. The loss of a glossy surface
// lies in the lobe's thin tail, so the points crowd toward it.
double integrate(const FacetAlbedo& albedo, double cosine, double alpha) {
  constexpr int count = 610, stride = 377;
  static const auto circle = [] {
    std::array<Vec3, count> points;
    for (int i = 0; i < count; i++) points[i] = direction_at(pi * (i * stride % count + 0.5) / count, 0);
    return points;
  }();
  const Vec3 view{std::sqrt(1 - square(cosine)), 0, cosine};
  const Vec3 stretched = normalize(Vec3{view.x * alpha, 0, view.z});
  double sum = 0;
  for (int i = 0; i < count; i++) {
    const double t = (i + 0.5) / count, drop = (1 - t * t) * (1 + stretched.z), sine = std::sqrt(drop * (2 - drop));
    const Vec3 halfway = stretched + Vec3{sine * circle[i].z, sine * circle[i].x, 1 - drop};
    sum += 2 * t * albedo(view, normalize(Vec3{halfway.x * alpha, halfway.y * alpha, halfway.z}), alpha);
  }
  return sum / count;
}

// The inverse of albedo_column in lobes/albedo.cl.
double cosine_at(double column, double roughness) {
  const double knee = 2 * std::max(roughness, 1.0 / int(ALBEDO_CELLS)), even_share = 1 - ALBEDO_GRAZING_SHARE;
  const double b = knee + ALBEDO_GRAZING_SHARE - column;
  const double root = (std::sqrt(b * b + 4 * even_share * column * knee) - b) / (2 * even_share);
  return std::clamp(square(root), 1e-7, 1.0);
}

void append_layer(const FacetAlbedo& albedo, std::vector<float4>& table) {
  constexpr int cells = ALBEDO_CELLS;
  float values[cells + 1][cells + 1];
  parallel_for(cells + 1, 1, [&](size_t y, size_t) {
    const double roughness = double(y) / cells, alpha = std::max(square(roughness), double(MIN_GGX_ALPHA));
    for (int x = 0; x <= cells; x++)
      values[y][x] = float(integrate(albedo, cosine_at(double(x) / cells, roughness), alpha));
  });
  for (int y = 0; y < cells; y++)
    for (int x = 0; x < cells; x++)
      table.push_back({values[y][x], values[y][x + 1], values[y + 1][x], values[y + 1][x + 1]});
}

}  // namespace

uint32_t AlbedoTableBuilder::refraction_layer(double ior) {
  // The albedo changes slowly with the index, so near ones share their layers.
  auto found = std::find_if(iors_.begin(), iors_.end(), [&](double other) { return std::abs(other / ior - 1) < 0.01; });
  if (found == iors_.end()) found = iors_.insert(found, ior);
  return ALBEDO_LAYER_REFRACTION + 2 * uint32_t(found - iors_.begin());
}

std::vector<float4> AlbedoTableBuilder::build() const {
  static const std::vector<float4> reflection_layers = [] {
    std::vector<float4> layers;
    append_layer(mirrored, layers);
    append_layer(schlick_weighted, layers);
    return layers;
  }();
  std::vector<float4> table = reflection_layers;
  for (const double ior : iors_) {
    append_layer(through_boundary(ior), table);
    append_layer(through_boundary(1 / ior), table);
  }
  return table;
}

}  // namespace raykiln
