#include "pack/materials/textures.h"

#include <cstring>

#include "core/error.h"
#include "scene/material_parameters.h"

namespace raykiln {
namespace {

static_assert(int(Wrap::clamp) == WRAP_CLAMP && int(Wrap::mirror) == WRAP_MIRROR);

// Returns where each texture starts.
std::vector<uint32_t> pack_texels(const std::vector<Texture>& textures, std::vector<uint32_t>& texels) {
  std::vector<uint32_t> starts;
  uint64_t count = 0;
  for (const Texture& texture : textures) starts.push_back(uint32_t(count)), count += texture.rgba.size() / 4;
  if (count > UINT32_MAX) throw input_error("the textures take ", format_bytes(4 * count), "; the limit is 16 GiB");
  texels.resize(count);
  for (size_t i = 0; i < textures.size(); i++)
    std::memcpy(texels.data() + starts[i], textures[i].rgba.data(), textures[i].rgba.size());
  return starts;
}

TextureRecord pack_use(const TextureUse& use, uint32_t slot, const Texture& texture, uint32_t first_texel) {
  const auto& m = use.uv_transform;
  return {.u_row = {m[0], m[1], m[2]},
          .wrap_u = uint32_t(use.wrap_u),
          .v_row = {m[3], m[4], m[5]},
          .wrap_v = uint32_t(use.wrap_v),
          .width = texture.width,
          .height = texture.height,
          .first_texel = first_texel,
          .flags = flag_if(texture_slots[slot].is_srgb, TEXTURE_SRGB) | flag_if(use.nearest, TEXTURE_NEAREST) |
                   flag_if(use.uv_set == 1, TEXTURE_SECOND_UV)};
}

// Whether anything but a mesh has a texture. Voxels have one only from a material that replaces their own.
bool shapes_have_textures(const Scene& scene) {
  bool found = false;
  const auto note = [&](const auto& shape) { found |= scene.materials[shape.material].has_textures(); };
  std::ranges::for_each(scene.spheres, note);
  std::ranges::for_each(scene.quads, note);
  std::ranges::for_each(scene.particles, note);
  for_each_general_shape(scene, note);
  for (const VoxelInstance& instance : scene.voxel_instances)
    found |= instance.material && scene.materials[*instance.material].has_textures();
  return found;
}

}  // namespace

void pack_textures(const Scene& scene, PackedWorld& packed) {
  if (scene.textures.empty() && scene.particles.empty() && scene.voxel_instances.empty()) return;
  for (int byte = 0; byte < 256; byte++) packed.srgb_table.push_back(float(srgb_to_linear(byte / 255.0)));
  packed.features.shape_textures = !scene.textures.empty() && shapes_have_textures(scene);
  const std::vector<uint32_t> starts = pack_texels(scene.textures, packed.texels);
  for (size_t i = 0; i < scene.materials.size(); i++) {
    MaterialRecord& record = packed.materials[i];
    record.first_texture = uint32_t(packed.textures.size());
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
      const TextureUse& use = scene.materials[i].textures[slot];
      if (use.texture < 0 || slot > SLOT_clearcoat_normal) continue;
      const bool is_normal_map = slot == SLOT_normal || slot == SLOT_clearcoat_normal;
      record.flags |= MATERIAL_SLOT(slot) | flag_if(is_normal_map && use.uv_set == 1, MATERIAL_NORMALS_ON_SECOND_UV);
      packed.textures.push_back(pack_use(use, slot, scene.textures[use.texture], starts[use.texture]));
    }
  }
}

}  // namespace raykiln
