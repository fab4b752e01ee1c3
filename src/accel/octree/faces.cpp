#include "accel/octree/faces.h"

#include <array>
#include <bit>
#include <utility>

namespace raykiln {
namespace {

constexpr std::array<Cell, 6> outward{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

}  // namespace

void for_each_exposed_face(const VoxelModel& model, const VoxelPalette& palette,
                           const std::function<bool(VoxelEntry)>& wanted,
                           const std::function<void(const VoxelFace&)>& visit) {
  for (const VoxelBrick& brick : model.bricks) {
    const Cell corner = cell_from_key(brick.key);
    std::array<std::optional<const VoxelBrick*>, 6> neighbours;
    const VoxelEntry* entry = &model.entries[brick.first_entry];
    for (uint64_t rest = brick.mask; rest != 0; rest &= rest - 1, entry++) {
      if (!wanted(*entry)) continue;
      const Cell cell = corner + cell_in_brick(std::countr_zero(rest));
      for (uint32_t side = 0; side < 6; side++) {
        const int axis = int(side / 2);
        const Cell next = cell + outward[side];
        const bool in_brick = next[axis] >> 2 == cell[axis] >> 2;
        if (!in_brick && !neighbours[side]) neighbours[side] = model.brick_at(next);
        const VoxelEntry beside = model.entry_in(in_brick ? &brick : *neighbours[side], index_in_brick(next));
        if (palette.medium(beside) >= palette.medium(*entry)) continue;
        visit({side, uint32_t(std::max(cell[axis], next[axis])), uint32_t(cell[(axis + 1) % 3]),
               uint32_t(cell[(axis + 2) % 3]), *entry});
      }
    }
  }
}

Quad face_rectangle(const VoxelFace& face, uint32_t width, uint32_t height) {
  const int axis = int(face.side / 2), u = (axis + 1) % 3, v = (axis + 2) % 3;
  Quad quad;
  quad.corner[axis] = face.plane, quad.corner[u] = face.u, quad.corner[v] = face.v;
  quad.edge_u[u] = width, quad.edge_v[v] = height;
  if (face.side % 2 == 1) std::swap(quad.edge_u, quad.edge_v);
  return quad;
}

}  // namespace raykiln
