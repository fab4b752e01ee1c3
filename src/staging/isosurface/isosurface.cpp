#include "staging/isosurface/isosurface.h"

#include <unordered_map>
#include <utility>

#include "core/integers.h"
#include "core/threads.h"
#include "formats/options/values.h"
#include "staging/isosurface/march.h"
#include "staging/isosurface/surface_blocks.h"

namespace raykiln {
namespace {

// Cubes to a cell, along each axis. At about this many across the surface, no picture shows their facets.
Cell refinement_for(const VolumeGrid& grid, const std::vector<Cell>& blocks, const GridRegion& region) {
  constexpr double wanted_cubes = 320, finest = 8, longest_side = 1 << (marching_lattice_bits - 1);
  Box box;
  for (const Cell first : blocks) box.extend(block_box(first, region));
  const Vec3 cell{length(grid.from_cells.x), length(grid.from_cells.y), length(grid.from_cells.z)};
  const double cube = length(box.size() * cell) / wanted_cubes;
  Cell refinement;
  for (int axis = 0; axis < 3; axis++)
    refinement[axis] =
        int32_t(std::max(1.0, std::min({std::round(cell[axis] / cube), finest, longest_side / grid.size[axis]})));
  return refinement;
}

MarchingLattice lattice_within(const Box& box, Cell refinement) {
  MarchingLattice lattice;
  for (int axis = 0; axis < 3; axis++) {
    const double lower = box.lower[axis], upper = box.upper[axis], steps = refinement[axis];
    lattice[axis] = {lower, lower};
    for (auto i = int32_t(std::floor(lower * steps)); i / steps < upper; i++)
      if (i / steps > lower) lattice[axis].push_back(i / steps);
    lattice[axis].insert(lattice[axis].end(), 2, upper);
  }
  return lattice;
}

class Stitcher {
 public:
  void add(const SurfacePiece& piece) {
    std::vector<uint32_t> indices;
    indices.reserve(piece.seam_keys.size());
    for (size_t i = 0; i < piece.seam_keys.size(); i++) {
      const auto next = uint32_t(whole.positions.size());
      indices.push_back(piece.seam_keys[i] == 0 ? next : seams_.try_emplace(piece.seam_keys[i], next).first->second);
      if (indices.back() != next) continue;
      whole.positions.push_back(piece.mesh.positions[i]);
      whole.normals.push_back(piece.mesh.normals[i]);
      if (!piece.mesh.colors.empty()) whole.colors.push_back(piece.mesh.colors[i]);
    }
    for (const auto& [a, b, c] : piece.mesh.triangles) whole.triangles.push_back({indices[a], indices[b], indices[c]});
  }

  Mesh whole;

 private:
  std::unordered_map<uint64_t, uint32_t> seams_;
};

}  // namespace

Mesh isosurface(const VolumeGrid& grid, IsoLevel level, const GridRegion& region, size_t most_triangles) {
  if (region.empty()) return {};
  const std::vector<Cell> blocks = surface_blocks(grid, level, region);
  if (blocks.empty()) return {};
  const MarchingLattice lattice = lattice_within(region.box, refinement_for(grid, blocks, region));

  // Each batch is spread over all the blocks, so that the first few tell whether the whole will be far too large.
  constexpr size_t blocks_at_once = 4096;
  const size_t batches = blocks.size() / blocks_at_once + 1;
  std::vector<SurfacePiece> pieces(blocks.size());
  size_t triangles = 0;
  for (size_t batch = 0; batch < batches; batch++) {
    parallel_for(divide_up(blocks.size() - batch, batches), 1, [&](size_t step, size_t /*end*/) {
      const size_t i = batch + step * batches;
      pieces[i] = march_block(grid, level, region, lattice, blocks[i]);
    });
    for (size_t i = batch; i < blocks.size(); i += batches) triangles += pieces[i].mesh.triangles.size();
    if (triangles > most_triangles || (batch >= 3 && triangles * batches / (batch + 1) > 2 * most_triangles))
      throw BadValue(concat("the isosurface at ", level.value, " has more than the limit of ", most_triangles,
                            " triangles; choose a level above the noise, cut with --select, or use --iso off"));
  }
  Stitcher stitcher;
  stitcher.whole.triangles.reserve(triangles);
  for (SurfacePiece& piece : pieces) stitcher.add(std::exchange(piece, {}));
  return std::move(stitcher.whole);
}

}  // namespace raykiln
