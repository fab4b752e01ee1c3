#include "pack/lights/voxel_groups.h"

#include "accel/octree/faces.h"
#include "pack/lights/light_groups.h"

namespace raykiln {
namespace {

Emitter span_emitter(const VoxelSpanRecord& span, Color emission, EmitterRecord record) {
  const uint32_t width = span.last_place - span.first_place + 1;
  const VoxelFace face{VOXEL_SHEET_SIDE(span.sheet), VOXEL_SHEET_PLANE(span.sheet), span.first_place & 0xffff,
                       span.first_place >> 16};
  const Quad row = face_rectangle(face, width);
  const Vec3 reach = (row.edge_u + row.edge_v) / 2;
  return {(row.corner + reach).as<float>(), float(length(reach)), float(mean(emission) * width / 2), record};
}

}  // namespace

void add_voxel_groups(const Scene& scene, const std::vector<VoxelLampGroup>& groups, std::vector<LocalLight>& lights,
                      PackedWorld& packed) {
  for (const VoxelLampGroup& group : groups) {
    packed.features.quad_lights = true;
    std::vector<Emitter> emitters;
    emitters.reserve(group.materials.size());
    for (uint32_t span = group.first_span; const uint32_t material : group.materials) {
      const Emitter emitter =
          span_emitter(packed.voxel_spans[span], scene.materials[material].emission, {span, material});
      if (emitter.intensity > 0) emitters.push_back(emitter);
      span++;
    }
    const EmitterTree tree = add_emitter_tree(emitters, packed);
    for (uint32_t i = tree.first; i < tree.end; i++) packed.voxel_spans[packed.emitters[i].id].light = i;
    for (const auto& [object, to_world] : group.placements)
      add_light_group(tree, {VOXEL_GROUP(object), to_world}, lights, packed);
  }
}

}  // namespace raykiln
