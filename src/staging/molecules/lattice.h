// A periodic cell as a map between positions and fractions of its edges.
#pragma once

#include <optional>

#include "core/transform.h"
#include "formats/particles/trajectory.h"

namespace raykiln {

// So many cells along each edge.
using Shift = Vector3<int32_t>;

// Positions count from the frame's origin.
struct Lattice {
  Transform from_fractions, to_fractions;

  Vec3 offset(Shift shift) const { return from_fractions.vector(shift.as<double>()); }
  // Between opposite faces.
  double width(int axis) const {
    return 1 / length(Vec3{to_fractions.x[axis], to_fractions.y[axis], to_fractions.z[axis]});
  }
};

// Empty without a cell, or for one whose edges span nothing. An edge of no length, as ASE gives a sheet or a tube,
// stands for no repetition that way, and becomes so long that no atom is near its ends.
std::optional<Lattice> lattice_of(const ParticleFrame& frame);

// An atom on a face may seem this far outside the cell.
constexpr double rounding_of_fractions = 1e-6;

// Rounded down, and kept so small that sums of a few do not overflow.
inline Shift cells_below(Vec3 fractions) {
  const auto below = [](double fraction) { return int32_t(std::floor(std::max(-1e8, std::min(1e8, fraction)))); };
  return {below(fractions.x), below(fractions.y), below(fractions.z)};
}
inline Shift nearest_cells(Vec3 fractions) { return cells_below(fractions + Vec3::all(0.5)); }

}  // namespace raykiln
