#include "staging/molecules/lattice.h"

namespace raykiln {
namespace {

// At right angles to both. Either may be zero.
Vec3 direction_across(Vec3 first, Vec3 second) {
  if (first != Vec3{} && second != Vec3{}) return normalize(cross(first, second));
  const Vec3 only = first + second;
  return normalize(cross(only, std::abs(only.x) < std::abs(only.y) ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
}

}  // namespace

std::optional<Lattice> lattice_of(const ParticleFrame& frame) {
  if (!frame.cell) return std::nullopt;
  UnitCell cell = *frame.cell;
  std::array<Vec3, 3>& edges = cell.edges;
  const double open_length = 1e5 * (length(edges[0]) + length(edges[1]) + length(edges[2]));
  for (int axis = 0; axis < 3; axis++) {
    if (edges[axis] != Vec3{}) continue;
    edges[axis] = direction_across(edges[(axis + 1) % 3], edges[(axis + 2) % 3]) * open_length;
    cell.corner = cell.corner - edges[axis] / 2;
  }
  const Transform from_fractions{edges[0], edges[1], edges[2], cell.corner - frame.origin};
  if (!std::isnormal(from_fractions.determinant())) return std::nullopt;
  return Lattice{from_fractions, inverse(from_fractions)};
}

}  // namespace raykiln
