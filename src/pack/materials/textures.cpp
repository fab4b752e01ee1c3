#include "pack/materials/textures.h"

#include <bit>
#include <cstring>
#include <map>

#include "core/error.h"
#include "scene/material_parameters.h"

namespace raykiln {
namespace {

static_assert(int(Wrap::clamp) == WRAP_CLAMP && int(Wrap::mirror) == WRAP_MIRROR);
static_assert(SLOT_COUNT <= 32, "a material has one word for its slots");

uint64_t words_in(const Texture& texture) {
  return texture.precise.empty() ? texture.rgba.size() / 4 : texture.precise.size();
}

// Where each texture starts, and then where the last one ends.
std::vector<uint32_t> texel_starts(const std::vector<Texture>& textures) {
  std::vector<uint32_t> starts{0};
  uint64_t count = 0;
  for (const Texture& texture : textures) starts.push_back(uint32_t(count += words_in(texture)));
  if (count > UINT32_MAX) throw input_error("the textures take ", format_bytes(4 * count), "; the limit is 16 GiB");
  return starts;
}

void copy_texels(const Texture& texture, uint32_t* words) {
  if (!texture.precise.empty())
    std::memcpy(words, texture.precise.data(), 4 * texture.precise.size());
  else if (!texture.rgba.empty())
    std::memcpy(words, texture.rgba.data(), texture.rgba.size());
}

float4 weights_of(Channel channel) {
  switch (channel) {
    case Channel::own:
    case Channel::red: return {1, 0, 0, 0};
    case Channel::green: return {0, 1, 0, 0};
    case Channel::blue: return {0, 0, 1, 0};
    case Channel::alpha: return {0, 0, 0, 1};
    case Channel::luminance: return {0.2126f, 0.7152f, 0.0722f, 0};
    case Channel::mean: return {1.0f / 3, 1.0f / 3, 1.0f / 3, 0};
  }
  return {};
}

// The channel of its texture that the kernels take for the number in a slot; none for a colour.
Channel channel_read_from(TextureSlot slot) {
#define MATCH(name, initial, types, lowest, highest, own_slot, channel) \
  if (slot == TextureSlot::own_slot && slot != TextureSlot::none) return Channel(int(Channel::red) + (channel));
  MATERIAL_PARAMETERS(SKIP_COLOR, MATCH, SKIP_SWITCH)
#undef MATCH
  return Channel::own;
}

TextureRecord pack_use(const TextureUse& use, TextureSlot slot, const Texture& texture, uint32_t first_texel) {
  const bool is_image = texture.kind == TextureKind::image;
  const bool is_remapped = use.low != Color() || use.high != Color::all(1) || use.power != 1;
  Channel channel = use.channel;
  // Only images have an alpha of their own, and remapping passes it by.
  if (channel == Channel::own && channel_read_from(slot) == Channel::alpha)
    channel = !is_image || !texture.precise.empty() ? Channel::mean : is_remapped ? Channel::alpha : channel;
  const bool is_srgb = !texture.is_linear && use.is_srgb.value_or(texture_slots[size_t(slot)].is_srgb);
  const auto& m = use.uv_transform;
  return {.u_row = {m[0], m[1], m[2]},
          .wrap_u = uint32_t(use.wrap_u),
          .v_row = {m[3], m[4], m[5]},
          .wrap_v = uint32_t(use.wrap_v),
          .width = texture.width,
          .height = texture.height,
          .first_texel = first_texel,
          .flags = flag_if(is_srgb, TEXTURE_SRGB) |
                   flag_if(use.nearest || texture.kind == TextureKind::checker, TEXTURE_NEAREST) |
                   flag_if(use.uv_set == 1, TEXTURE_SECOND_UV) | flag_if(!texture.precise.empty(), TEXTURE_PRECISE) |
                   flag_if(texture.kind == TextureKind::vertex_colors, TEXTURE_VERTEX_COLORS) |
                   flag_if(channel != Channel::own, TEXTURE_ONE_CHANNEL) | flag_if(is_remapped, TEXTURE_REMAPPED),
          .channel_weights = weights_of(channel),
          .low = to_triple(use.low),
          .power = float(use.power),
          .range = to_triple(use.high - use.low)};
}

// Floats cannot go through the table that decodes bytes, so a use that calls them sRGB gets a decoded copy.
void decode_precise(TextureRecord& record, std::map<uint32_t, uint32_t>& copies, std::vector<uint32_t>& texels) {
  const auto [copy, is_new] = copies.try_emplace(record.first_texel, uint32_t(texels.size()));
  const uint64_t count = uint64_t(3) * record.width * record.height;
  if (is_new && texels.size() + count > UINT32_MAX)
    throw input_error("the textures take more than the limit of 16 GiB");
  for (uint64_t i = 0; is_new && i < count; i++)
    texels.push_back(
        std::bit_cast<uint32_t>(float(srgb_to_linear(std::bit_cast<float>(texels[record.first_texel + i])))));
  record.first_texel = copy->second;
}

class UsePacker {
 public:
  UsePacker(const Scene& scene, PackedWorld& packed)
      : textures_(scene.textures), starts_(texel_starts(scene.textures)), packed_(packed) {}

  void pack_texels() {
    packed_.texels.resize(starts_.back());
    for (size_t i = 0; i < textures_.size(); i++) copy_texels(textures_[i], packed_.texels.data() + starts_[i]);
  }

  void add(const TextureUse& use, TextureSlot slot) {
    TextureRecord record = pack_use(use, slot, textures_[use.texture], starts_[use.texture]);
    if ((record.flags & TEXTURE_PRECISE) != 0 && (record.flags & TEXTURE_SRGB) != 0)
      decode_precise(record, decoded_, packed_.texels);
    packed_.features.rich_textures |= record.flags >= TEXTURE_PRECISE || slot > TextureSlot::clearcoat_normal;
    packed_.features.bump |= slot == TextureSlot::bump;
    packed_.textures.push_back(record);
  }

 private:
  const std::vector<Texture>& textures_;
  std::vector<uint32_t> starts_;
  std::map<uint32_t, uint32_t> decoded_;
  PackedWorld& packed_;
};

// Whether anything but a mesh needs UVs. Voxels do only by a material that replaces their own.
bool shapes_need_uvs(const Scene& scene) {
  bool found = false;
  const auto note = [&](const auto& shape) { found |= scene.materials[shape.material].needs_uvs(); };
  std::ranges::for_each(scene.spheres, note);
  std::ranges::for_each(scene.quads, note);
  std::ranges::for_each(scene.particles, note);
  for_each_general_shape(scene, note);
  for (const VoxelInstance& instance : scene.voxel_instances)
    found |= instance.material && scene.materials[*instance.material].needs_uvs();
  return found;
}

uint32_t flags_of_use(const Scene& scene, const TextureUse& use, TextureSlot slot) {
  using enum TextureSlot;
  const bool gives_frame = slot == normal || slot == clearcoat_normal || slot == bump;
  const bool is_vertex_colors = scene.textures[use.texture].kind == TextureKind::vertex_colors;
  return flag_if(gives_frame && use.uv_set == 1, MATERIAL_NORMALS_ON_SECOND_UV) |
         flag_if(slot == emission, MATERIAL_EMISSION_TEXTURE) | flag_if(is_vertex_colors, MATERIAL_NO_VERTEX_COLORS);
}

}  // namespace

void pack_textures(const Scene& scene, PackedWorld& packed) {
  packed.features.shape_textures = std::ranges::any_of(scene.materials, &Material::needs_uvs) && shapes_need_uvs(scene);
  if (scene.textures.empty() && scene.particles.empty() && scene.voxel_instances.empty()) return;
  for (int byte = 0; byte < 256; byte++) packed.srgb_table.push_back(float(srgb_to_linear(byte / 255.0)));
  UsePacker uses(scene, packed);
  uses.pack_texels();
  for (size_t i = 0; i < scene.materials.size(); i++) {
    MaterialRecord& record = packed.materials[i];
    record.first_texture = uint32_t(packed.textures.size());
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
      const TextureUse& use = scene.materials[i].textures[slot];
      if (use.texture < 0) continue;
      record.slots |= SLOT_BIT(slot);
      record.flags |= flags_of_use(scene, use, TextureSlot(slot));
      uses.add(use, TextureSlot(slot));
    }
  }
}

uint32_t pack_lone_texture(const Scene& scene, const TextureUse& use, PackedWorld& packed) {
  UsePacker(scene, packed).add(use, TextureSlot::emission);
  return uint32_t(packed.textures.size() - 1);
}

}  // namespace raykiln
