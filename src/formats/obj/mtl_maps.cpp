#include "formats/obj/mtl_maps.h"

#include "formats/images/textures.h"

namespace raykiln {
namespace {

enum Channel { red, green, blue, alpha };

double channel_mean(const Texture& texture, int channel) {
  uint64_t sum = 0;
  for (size_t i = channel; i < texture.rgba.size(); i += 4) sum += texture.rgba[i];
  return double(sum) / (255.0 * texture.width * texture.height);
}

// "bump" names a height map by the specification, and a normal map in files from Blender. The colour tells.
bool is_normal_map(const Texture& texture) {
  return channel_mean(texture, blue) > 0.75 && std::abs(channel_mean(texture, red) - 0.5) < 0.15 &&
         std::abs(channel_mean(texture, green) - 0.5) < 0.15;
}

// The texel that covers (x, y) of another texture.
const uint8_t* texel_under(const Texture& texture, const Texture& other, size_t x, size_t y) {
  return &texture.rgba[4 * (y * texture.height / other.height * texture.width + x * texture.width / other.width)];
}

// -s and -o apply to a v that counts from the bottom.
TextureUse texture_use(int texture, const tinyobj::texture_option_t& options) {
  const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
  const float *scale = options.scale, *offset = options.origin_offset;
  return {.texture = texture,
          .wrap_u = wrap,
          .wrap_v = wrap,
          .uv_transform = {scale[0], 0, offset[0], 0, scale[1], 1 - scale[1] - offset[1]}};
}

}  // namespace

MtlMaps::MtlMaps(const std::vector<const MtlEntry*>& entries, const std::filesystem::path& model,
                 const MessageSink& warn) {
  std::vector<EncodedImage> images;
  for (const MtlEntry* entry : entries) {
    if (entry == nullptr) continue;
    const tinyobj::material_t& mtl = entry->values;
    for (const std::string& name : {mtl.diffuse_texname, mtl.alpha_texname, mtl.emissive_texname, mtl.roughness_texname,
                                    mtl.metallic_texname, mtl.normal_texname, mtl.bump_texname})
      if (!name.empty() && images_.try_emplace({entry->file, name}, int(images.size())).second)
        images.push_back(linked_image(entry->file, name));
  }
  textures_ = decode_textures(images, model, warn);
}

// Negative where there is no such image.
int MtlMaps::find(const MtlEntry& entry, const std::string& name) const {
  const auto found = images_.find({entry.file, name});
  return found == images_.end() || textures_[found->second].rgba.empty() ? -1 : found->second;
}

// A copy of `base`, or of white if that is negative, with the grey values of `source` in one channel.
int MtlMaps::with_channel(int base, int channel, int source) {
  if (source < 0) return base;
  const auto [entry, is_new] = packed_.try_emplace({base, channel, source}, int(textures_.size()));
  if (!is_new) return entry->second;

  const Texture white{1, 1, {255, 255, 255, 255}};
  const Texture &under = base < 0 ? white : textures_[base], &over = textures_[source];
  // map_d often names the colour image again, and then means its alpha.
  const int from = channel == alpha && (source == base || channel_mean(over, alpha) < 1) ? alpha : red;
  Texture packed = under.rgba.size() > over.rgba.size() ? under : over;
  uint8_t* texel = packed.rgba.data();
  for (size_t y = 0; y < packed.height; y++)
    for (size_t x = 0; x < packed.width; x++, texel += 4) {
      std::copy_n(texel_under(under, packed, x, y), 4, texel);
      texel[channel] = texel_under(over, packed, x, y)[from];
    }
  textures_.push_back(std::move(packed));
  return entry->second;
}

void MtlMaps::apply(const MtlEntry& entry, Material& material) {
  const tinyobj::material_t& mtl = entry.values;

  // A factor that is absent or black beside a map is not meant to hide the map.
  const int color = find(entry, mtl.diffuse_texname), opacity = find(entry, mtl.alpha_texname);
  material.texture(TextureSlot::color) =
      texture_use(with_channel(color, alpha, opacity), color >= 0 ? mtl.diffuse_texopt : mtl.alpha_texopt);
  if (color >= 0 && std::ranges::max(mtl.diffuse) <= 0) material.color = Color::all(1);
  if (opacity >= 0) material.alpha_mode = AlphaMode::blend;

  const int emission = find(entry, mtl.emissive_texname);
  material.texture(TextureSlot::emission) = texture_use(emission, mtl.emissive_texopt);
  if (emission >= 0 && !material.emits()) material.emission = Color::all(1);

  const int roughness = find(entry, mtl.roughness_texname), metallic = find(entry, mtl.metallic_texname);
  material.texture(TextureSlot::metallic_roughness) =
      texture_use(with_channel(with_channel(-1, green, roughness), blue, metallic),
                  roughness >= 0 ? mtl.roughness_texopt : mtl.metallic_texopt);
  if (roughness >= 0 && mtl.roughness <= 0) material.roughness = 1;
  if (metallic >= 0 && mtl.metallic <= 0) material.metallic = 1;

  const int normal = find(entry, mtl.normal_texname), bump = find(entry, mtl.bump_texname);
  if (normal >= 0 || (bump >= 0 && is_normal_map(textures_[bump]))) {
    const tinyobj::texture_option_t& options = normal >= 0 ? mtl.normal_texopt : mtl.bump_texopt;
    material.texture(TextureSlot::normal) = texture_use(normal >= 0 ? normal : bump, options);
    material.normal_scale = options.bump_multiplier;
  }
}

}  // namespace raykiln
