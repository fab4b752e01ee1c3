#include "staging/figure/stance.h"

#include <gemmi/eig3.hpp>

#include "core/integers.h"

namespace raykiln {
namespace {

std::vector<Vec3> sample_of(const std::vector<Vec3f>& points, const Transform& transform) {
  std::vector<Vec3> sample;
  for (size_t i = 0; i < points.size(); i += divide_up(points.size(), size_t(20'000)))
    sample.push_back(transform.vector(points[i].as<double>()));
  return sample;
}

Vec3 mean_of(const std::vector<Vec3>& points) {
  Vec3 sum;
  for (const Vec3 point : points) sum += point;
  return sum / double(points.size());
}

struct PrincipalAxes {
  std::array<Vec3, 3> directions;  // the longest first
  std::array<double, 3> spreads;
};

// As seen along `ignored`, unless that is zero.
PrincipalAxes principal_axes(const std::vector<Vec3>& points, Vec3 ignored = {}) {
  const Vec3 center = mean_of(points);
  gemmi::SMat33<double> moments{0, 0, 0, 0, 0, 0};
  for (const Vec3 point : points) {
    const auto [x, y, z] = point - center - ignored * dot(point - center, ignored);
    moments = moments + gemmi::SMat33<double>{x * x, y * y, z * z, x * y, x * z, y * z};
  }
  double rising[3];
  const gemmi::Mat33 vectors = gemmi::eigen_decomposition(moments, rising);
  PrincipalAxes axes{};
  for (int i = 0; i < 3; i++)
    axes.directions[i] = {vectors[0][2 - i], vectors[1][2 - i], vectors[2][2 - i]},
    axes.spreads[i] = std::sqrt(std::max(rising[2 - i], 0.0));
  return axes;
}

// The direction from the ligand that passes the fewest atoms.
Vec3 way_out(const std::vector<Vec3>& atoms, Vec3 ligand, double angstrom) {
  constexpr int tries = 400;
  std::pair<double, Vec3> best{infinity, {}};
  for (int i = 0; i < tries; i++) {
    const Vec3 way = direction_at(2 * pi * std::numbers::phi * i, std::asin((2.0 * i + 1) / tries - 1));
    double hindrance = 0;
    for (const Vec3 atom : atoms) {
      const double ahead = dot(atom - ligand, way), squared_miss = dot(atom - ligand, atom - ligand) - square(ahead);
      if (ahead > 0) hindrance += 1 / square(1 + squared_miss / square(5 * angstrom));
    }
    if (hindrance < best.first) best = {hindrance, way};
  }
  return best.second;
}

ViewAxes stance_from(Vec3 outward, Vec3 right) { return view_axes(-outward, cross(outward, right)); }

}  // namespace

ViewAxes stance_along(Vec3 indices, const Transform& edges) {
  const Vec3 outward = normalize(edges.vector(indices / max_component(abs(indices))));
  return length(cross(outward, normalize(edges.z))) > 1e-3 ? view_axes(-outward, edges.z)
                                                           : stance_from(outward, edges.x);
}

std::optional<ViewAxes> best_stance(const Figure::Outline& outline, const Transform& transform) {
  if (outline.is_bulk || outline.atoms.size() < 2) return std::nullopt;
  const std::vector<Vec3> atoms = sample_of(outline.atoms, transform);
  if (!outline.ligand.empty()) {
    const Vec3 outward = way_out(atoms, mean_of(sample_of(outline.ligand, transform)), length(transform.x));
    const Vec3 right = principal_axes(atoms, outward).directions[0];
    if (spans_a_view(outward, right)) return stance_from(outward, right);
  }
  const PrincipalAxes axes = principal_axes(atoms);
  if (!(axes.spreads[2] < 0.85 * axes.spreads[0])) return std::nullopt;
  // Straight on, atoms would hide those behind them, and a tube would look flat.
  const Vec3 right = axes.directions[0], up = axes.directions[1];
  return stance_from(normalize(cross(right, up) + up * 0.25 + right * 0.15), right);
}

}  // namespace raykiln
