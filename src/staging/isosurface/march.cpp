#include "staging/isosurface/march.h"

#include <unordered_map>

#include "staging/isosurface/cube_cases.h"
#include "staging/isosurface/cubic_patch.h"
#include "staging/isosurface/surface_blocks.h"

namespace raykiln {
namespace {

template <class Visit>
void for_each_in(CellRange range, const Visit& visit) {
  for (int32_t z = 0; z < range.size.z; z++)
    for (int32_t y = 0; y < range.size.y; y++)
      for (int32_t x = 0; x < range.size.x; x++) visit(range.first + Cell{x, y, z});
}

class BlockMarcher {
 public:
  BlockMarcher(const CubicPatch& patch, IsoLevel level, const GridRegion& region, const MarchingLattice& lattice,
               Cell first)
      : patch_(patch), level_(level), region_(region), lattice_(lattice) {
    std::array<std::span<const double>, 3> coordinates;
    for (int axis = 0; axis < 3; axis++) {
      const std::vector<double>& all = lattice[axis];
      const auto from = std::ranges::lower_bound(all, first[axis]),
                 to = std::ranges::lower_bound(all, first[axis] + grid_block_side);
      coordinates[axis] = {from, to == all.end() ? to : to + 1};
      nodes_.first[axis] = int32_t(from - all.begin()), nodes_.size[axis] = int32_t(coordinates[axis].size());
      last_[axis] = int32_t(all.size()) - 1;
    }
    values_ = patch.values(coordinates);
  }

  SurfacePiece march() && {
    std::vector<uint8_t> inside;
    inside.reserve(nodes_.count());
    for_each_in(nodes_, [&](Cell node) { inside.push_back(uint8_t(is_inside(node))); });
    std::array<size_t, 8> steps{};
    for (int corner = 0; corner < 8; corner++) steps[corner] = nodes_.index_of(nodes_.first + corner_offset(corner));
    for_each_in({nodes_.first, nodes_.size - Cell::all(1)}, [&](Cell cube) {
      const uint8_t* flags = &inside[nodes_.index_of(cube)];
      uint32_t corners = 0;
      for (int corner = 0; corner < 8; corner++) corners |= uint32_t(flags[steps[corner]]) << corner;
      if (corners != 0 && corners != 255) add_cube(cube, corners);
    });
    return std::move(piece_);
  }

 private:
  Vec3 place_of(Cell node) const { return {lattice_[0][node.x], lattice_[1][node.y], lattice_[2][node.z]}; }
  double excess_at(Cell node) const { return level_.excess(values_[nodes_.index_of(node)]); }

  bool is_inside(Cell node) const {
    return excess_at(node) > 0 && min_component(min(node, last_ - node)) > 0 &&
           std::ranges::all_of(region_.slants, [&](const HalfSpace& slant) { return slant.depth(place_of(node)) > 0; });
  }

  void add_cube(Cell cube, uint32_t corners) {
    Cell cap;  // its normal, if the cube is flat
    for (int axis = 0; axis < 3; axis++) cap[axis] = int(cube[axis] + 1 == last_[axis]) - int(cube[axis] == 0);
    if (dot(cap, cap) > 1) return;
    for (const std::array<CubeEdge, 3>& edges : cube_triangles(corners)) {
      std::array<uint32_t, 3>& triangle = piece_.mesh.triangles.emplace_back();
      for (size_t i = 0; i < 3; i++) triangle[i] = vertex_on(cube + corner_offset(edges[i].corner), edges[i].axis, cap);
    }
  }

  uint32_t vertex_on(Cell node, int axis, Cell cap) {
    constexpr int bits = marching_lattice_bits;
    const int kind = 1 + axis + 3 * (3 + dot(cap, Cell{1, 2, 3}));
    const uint64_t key =
        ((uint64_t(kind) << bits | uint64_t(node.z)) << bits | uint64_t(node.y)) << bits | uint64_t(node.x);
    const auto [entry, is_new] = vertices_.try_emplace(key, uint32_t(vertices_.size()));
    if (!is_new) return entry->second;

    const Cell next = node + corner_offset(1 << axis);
    const auto [point, outward] = is_inside(node) ? crossing(node, next) : crossing(next, node);
    piece_.mesh.positions.push_back(point.as<float>());
    piece_.mesh.normals.push_back(cap == Cell{} ? normalize(outward).as<float>() : cap.as<float>());
    if (level_.section_span > 0) {
      const double excess = place_of(node) == place_of(next) ? excess_at(node) : 0;
      const auto shade = float(cap == Cell{} ? 0.7 : square(0.3 + 0.7 * std::min(excess / level_.section_span, 1.0)));
      piece_.mesh.colors.push_back({shade, shade, shade, 1});
    }
    Cell margin = min(node - nodes_.first, nodes_.first + nodes_.size - Cell::all(1) - node);
    margin[axis] = 1;
    piece_.seam_keys.push_back(min_component(margin) == 0 ? key : 0);
    return entry->second;
  }

  // Where an edge first leaves the solid, and which way the surface faces there.
  std::pair<Vec3, Vec3> crossing(Cell inner, Cell outer) const {
    const Vec3 from = place_of(inner), to = place_of(outer), along = (outer - inner).as<double>();
    if (from == to) return {from, along};
    const auto root = [](double start, double end) { return end > 0 ? infinity : start / (start - end); };
    double share = root(excess_at(inner), excess_at(outer));
    const HalfSpace* nearest = nullptr;
    for (const HalfSpace& slant : region_.slants)
      if (const double cut = root(slant.depth(from), slant.depth(to)); cut < share) share = cut, nearest = &slant;
    // Vertices stay off the corners, where triangles would have no area.
    const Vec3 point = from + (to - from) * std::clamp(share, 1e-3, 1 - 1e-3);
    if (nearest != nullptr) return {point, nearest->outward};
    const Vec3 outward = patch_.gradient(point) * (level_.encloses_less ? 1 : -1);
    // Round a speck of noise, the smooth gradient can point inward.
    const Vec3 mended = outward - along * std::min(0.0, dot(outward, along));
    return {point, length(mended) > 0 ? mended : along};
  }

  const CubicPatch& patch_;
  IsoLevel level_;
  const GridRegion& region_;
  const MarchingLattice& lattice_;
  CellRange nodes_;
  Cell last_;
  std::vector<float> values_;
  std::unordered_map<uint64_t, uint32_t> vertices_;
  SurfacePiece piece_;
};

}  // namespace

SurfacePiece march_block(const VolumeGrid& grid, IsoLevel level, const GridRegion& region,
                         const MarchingLattice& lattice, Cell first) {
  const CubicPatch patch(grid, block_box(first, region));
  const auto [low, high] = std::ranges::minmax(patch.samples());
  if (!may_hold_surface(first, low, high, level, region)) return {};
  return BlockMarcher(patch, level, region, lattice, first).march();
}

}  // namespace raykiln
