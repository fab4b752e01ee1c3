#include "pack/shapes/voxels.h"

#include <algorithm>
#include <map>
#include <utility>

#include "accel/octree/lamps.h"
#include "accel/record_values.h"
#include "core/error.h"

namespace raykiln {
namespace {

constexpr size_t most_lights = 1 << 18;

struct Tree {
  VoxelObjectRecord record;
  std::vector<VoxelLamp> lamps;
};

void add_lights(std::span<const VoxelLamp> lamps, const Transform& to_world, VoxelObjectRecord& record,
                PackedVoxels& packed) {
  const auto object = uint32_t(packed.objects.size());
  record.first_span = uint32_t(packed.spans.size());
  for (const VoxelLamp& lamp : lamps) {
    const uint32_t sheet = VOXEL_SHEET(object, lamp.first.side, lamp.first.plane);
    for (uint32_t row = 0, place = lamp.first.place(); row < lamp.height; row++, place += 1 << 16)
      packed.spans.push_back({sheet, place, place + lamp.width - 1, uint32_t(packed.lights.size())});
    const Quad cells = face_rectangle(lamp.first, lamp.width, lamp.height);
    Quad quad{to_world.point(cells.corner), to_world.vector(cells.edge_u), to_world.vector(cells.edge_v),
              lamp.material};
    if (to_world.determinant() < 0) std::swap(quad.edge_u, quad.edge_v);
    packed.lights.push_back({quad, sheet});
  }
  record.span_count = uint32_t(packed.spans.size()) - record.first_span;
  std::ranges::sort(std::span(packed.spans).subspan(record.first_span), {},
                    [](const VoxelSpanRecord& span) { return std::pair(span.sheet, span.first_place); });
}

}  // namespace

PackedVoxels pack_voxels(std::span<const VoxelModel> models, std::span<const VoxelInstance> instances,
                         std::span<const Material> materials) {
  if (instances.size() > VOXEL_MAX_OBJECTS)
    throw input_error("the scene has ", instances.size(), " voxel objects, and the most is ", VOXEL_MAX_OBJECTS);
  PackedVoxels packed;
  std::map<std::pair<uint32_t, std::optional<uint32_t>>, Tree> trees;
  for (const VoxelInstance& instance : instances) {
    const VoxelModel& model = models[instance.model];
    if (model.bricks.empty()) continue;
    const auto [found, is_new] = trees.try_emplace({instance.model, instance.material});
    Tree& tree = found->second;
    if (is_new) {
      const VoxelPalette palette(model, materials, instance.material);
      tree = {build_octree(model, palette, packed.pool),
              find_lamps(model, palette, materials, most_lights / instances.size())};
    }

    VoxelObjectRecord record = tree.record;
    const Transform to_world = instance.transform * model.from_cells;
    write_rows(inverse(to_world), record.to_cells);
    add_lights(tree.lamps, to_world, record, packed);
    packed.objects.push_back(record);
  }
  return packed;
}

}  // namespace raykiln
