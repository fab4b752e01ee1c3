#include "staging/particles/cell_outline.h"

namespace raykiln {

ParticleSet cell_outline(const UnitCell& cell) {
  const auto& [a, b, c] = cell.edges;
  const double radius = 0.0016 * std::sqrt(dot(a, a) + dot(b, b) + dot(c, c));
  ParticleSet outline{.origin = cell.corner};
  if (!(radius > 0) || !std::isfinite(float(radius))) return outline;
  for (int axis = 0; axis < 3; axis++) {
    const Vec3 edge = cell.edges[axis], u = cell.edges[(axis + 1) % 3], v = cell.edges[(axis + 2) % 3];
    const int steps = 1 + int(2 * length(edge) / radius);
    for (const Vec3 start : {Vec3{}, u, v, u + v})
      for (int i = 0; i <= steps; i++)
        outline.particles.push_back({(start + edge * (double(i) / steps)).as<float>(), float(radius)});
  }
  return outline;
}

}  // namespace raykiln
