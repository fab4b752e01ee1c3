#include "pack/shapes/voxels.h"

#include <algorithm>
#include <map>
#include <utility>

#include "accel/octree/lamps.h"
#include "accel/record_values.h"
#include "core/error.h"

namespace raykiln {
namespace {

constexpr size_t most_single_lights = 1 << 18;

struct Tree {
  VoxelObjectRecord record;
  std::vector<VoxelLamp> lamps;
  std::optional<size_t> group = {};  // which then has the lamps
};

// `label` gives each lamp's spans their `light`.
template <class Label>
void add_spans(std::span<const VoxelLamp> lamps, const Label& label, VoxelObjectRecord& record,
               std::vector<VoxelSpanRecord>& spans) {
  record.first_span = uint32_t(spans.size());
  for (const VoxelLamp& lamp : lamps) {
    const uint32_t sheet = VOXEL_SHEET(0U, lamp.first.side, lamp.first.plane), light = label(lamp);
    for (uint32_t row = 0, place = lamp.first.place(); row < lamp.height; row++, place += 1 << 16)
      spans.push_back({sheet, place, place + lamp.width - 1, light});
  }
  record.span_count = uint32_t(spans.size()) - record.first_span;
  std::ranges::sort(std::span(spans).subspan(record.first_span), {},
                    [](const VoxelSpanRecord& span) { return std::pair(span.sheet, span.first_place); });
}

void add_single_lights(std::span<const VoxelLamp> lamps, const Transform& to_world, VoxelObjectRecord& record,
                       PackedVoxels& packed) {
  const auto object = uint32_t(packed.objects.size());
  const auto add_light = [&](const VoxelLamp& lamp) {
    const Quad cells = face_rectangle(lamp.first, lamp.width, lamp.height);
    Quad quad{to_world.point(cells.corner), to_world.vector(cells.edge_u), to_world.vector(cells.edge_v),
              lamp.material};
    if (to_world.determinant() < 0) std::swap(quad.edge_u, quad.edge_v);
    packed.lights.single.push_back({quad, VOXEL_SHEET(object, lamp.first.side, lamp.first.plane)});
    return uint32_t(packed.lights.single.size() - 1);
  };
  add_spans(lamps, add_light, record, packed.spans);
}

void group_lamps(Tree& tree, PackedVoxels& packed) {
  const auto material = [](const VoxelLamp& lamp) { return lamp.material; };
  add_spans(std::exchange(tree.lamps, {}), material, tree.record, packed.spans);
  tree.group = packed.lights.groups.size();
  VoxelLampGroup& group = packed.lights.groups.emplace_back();
  group.first_span = tree.record.first_span;
  for (VoxelSpanRecord& span : std::span(packed.spans).subspan(group.first_span))
    group.materials.push_back(std::exchange(span.light, NO_INDEX));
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
      tree = {build_octree(model, palette, packed.pool, packed.paints), find_lamps(model, palette, materials)};
      if (tree.lamps.size() > most_single_lights / instances.size()) group_lamps(tree, packed);
    }

    VoxelObjectRecord record = tree.record;
    const Transform to_world = instance.transform * model.from_cells;
    write_rows(inverse(to_world), record.to_cells);
    if (tree.group)
      packed.lights.groups[*tree.group].placements.push_back({uint32_t(packed.objects.size()), to_world});
    else
      add_single_lights(tree.lamps, to_world, record, packed);
    packed.objects.push_back(record);
  }
  return packed;
}

}  // namespace raykiln
