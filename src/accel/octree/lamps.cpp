#include "accel/octree/lamps.h"

#include <algorithm>
#include <tuple>

namespace raykiln {
namespace {

// Sorts by `order`, and lets each lamp absorb those after it for as long as `absorb` succeeds.
template <class Order, class Absorb>
void merge(std::vector<VoxelLamp>& lamps, const Order& order, const Absorb& absorb) {
  std::ranges::sort(lamps, {}, [&](const VoxelLamp& lamp) {
    return std::tuple(lamp.first.side, lamp.first.plane, order(lamp.first));
  });
  size_t kept = 0;
  for (const VoxelLamp& lamp : lamps) {
    VoxelLamp* last = kept > 0 ? &lamps[kept - 1] : nullptr;
    const bool alike = last != nullptr && last->first.side == lamp.first.side &&
                       last->first.plane == lamp.first.plane && last->material == lamp.material;
    if (!alike || !absorb(*last, lamp)) lamps[kept++] = lamp;
  }
  lamps.resize(kept);
}

bool widen(VoxelLamp& row, const VoxelLamp& next) {
  const bool follows = next.first.v == row.first.v && next.first.u == row.first.u + row.width;
  row.width += follows;
  return follows;
}

bool heighten(VoxelLamp& lamp, const VoxelLamp& row) {
  const bool follows =
      row.first.u == lamp.first.u && row.width == lamp.width && row.first.v == lamp.first.v + lamp.height;
  lamp.height += follows;
  return follows;
}

}  // namespace

std::vector<VoxelLamp> find_lamps(const VoxelModel& model, const VoxelPalette& palette,
                                  std::span<const Material> materials) {
  std::vector<bool> emits;
  // Faces that shine only inward are left to scattered rays.
  for (const VoxelPaint& paint : palette.paints())
    emits.push_back(materials[paint.material].emits() && materials[paint.material].emitting_side != Side::back);
  if (std::find(emits.begin(), emits.end(), true) == emits.end()) return {};

  std::vector<VoxelLamp> lamps;
  for_each_exposed_face(
      model, palette, [&](VoxelEntry entry) -> bool { return emits[entry]; },
      [&](const VoxelFace& face) {
        lamps.push_back({.first = face, .material = palette.paints()[face.entry].material});
      });
  const auto by_rows = [](const VoxelFace& face) { return face.place(); };
  const auto by_columns = [](const VoxelFace& face) { return face.u << 16 | face.v; };
  merge(lamps, by_rows, widen);
  merge(lamps, by_columns, heighten);
  return lamps;
}

}  // namespace raykiln
