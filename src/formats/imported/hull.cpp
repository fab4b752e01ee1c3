#include "formats/imported/hull.h"

#include "formats/imported/grids.h"

namespace raykiln {
namespace {

// Of a hull's size. Files give their points to about six digits.
constexpr double hull_tolerance = 1e-5;
// The share of a density that may lie in samples whose cells reach out of the hull.
constexpr double negligible_share = 1e-3;

// The space behind all of a hull's faces.
class HullInterior {
 public:
  explicit HullInterior(const Hull& hull) {
    const double slack = hull_tolerance * length(hull.bounds().size());
    for (const auto& [a, b, c] : hull.faces) {
      const Vec3 across = cross(b - a, c - a);
      if (length(across) > 0) planes_.emplace_back(normalize(across), dot(normalize(across), a) + slack);
    }
  }

  bool holds(Vec3 point) const {
    return std::ranges::all_of(planes_, [&](const auto& plane) { return dot(plane.first, point) <= plane.second; });
  }
  bool holds(const Box& box, const Transform& to_world) const {
    for (int i = 0; i < 8; i++)
      if (!holds(to_world.point(box.corner(i)))) return false;
    return true;
  }

 private:
  std::vector<std::pair<Vec3, double>> planes_;
};

// Positive from behind (Van Oosterom and Strackee 1983).
double solid_angle_of(const Hull::Face& face, Vec3 eye) {
  const Vec3 a = normalize(face[0] - eye), b = normalize(face[1] - eye), c = normalize(face[2] - eye);
  return 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
}

// The part of the lattice that these samples have a say in.
Box reach_of(const VolumeGrid& grid, Cell first, Cell last) {
  const Vec3 margin = Vec3::all(grid.is_nearest ? 0.5 : 1);
  const Box extent = grid.extent();
  return {max(first.as<double>() - margin, extent.lower), min(last.as<double>() + margin, extent.upper)};
}

bool sum_reaches(const VolumeGrid& grid, double amount) {
  for (size_t i = 0; i < grid.blocks.size() && amount > 0; i++)
    for_each_sample(grid, grid.blocks[i], [&](Cell, Color value) { amount -= std::max(value.x, 0.0); });
  return amount <= 0;
}

}  // namespace

Box Hull::bounds() const {
  Box box;
  for (const Face& face : faces)
    for (const Vec3 point : face) box.extend(point);
  return box;
}

bool Hull::is_convex_solid() const {
  const HullInterior interior(*this);
  Vec3 middle;
  for (const Face& face : faces) {
    if (!std::ranges::all_of(face, [&](Vec3 point) { return interior.holds(point); })) return false;
    middle += (face[0] + face[1] + face[2]) / double(3 * faces.size());
  }
  double angle = 0;
  for (const Face& face : faces) angle += solid_angle_of(face, middle);
  return std::abs(angle - 4 * pi) < 1e-3;
}

bool Hull::holds(const PlacedGrid& density) const {
  const HullInterior interior(*this);
  const VolumeGrid& grid = *density.grid;
  const Transform to_world = density.from_cells();
  double at_the_rim = 0;
  for (const GridBlock& block : grid.blocks) {
    if (interior.holds(reach_of(grid, block.first, block.first + Cell::all(grid_block_side - 1)), to_world)) continue;
    bool is_cut = false;
    for_each_sample(grid, block, [&](Cell cell, Color value) {
      if (value.x <= 0 || interior.holds(reach_of(grid, cell, cell), to_world)) return;
      at_the_rim += value.x;
      is_cut |= !interior.holds(to_world.point(cell.as<double>()));
    });
    if (is_cut) return false;
  }
  return sum_reaches(grid, at_the_rim / negligible_share);
}

}  // namespace raykiln
