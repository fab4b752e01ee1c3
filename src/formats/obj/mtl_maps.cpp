#include "formats/obj/mtl_maps.h"

#include "formats/images/textures.h"
#include "scene/texels.h"

namespace raykiln {
namespace {

enum RgbaPlace { red, green, blue, alpha };

size_t texel_count(const Texture& texture) { return size_t(texture.width) * texture.height; }

// As a texture of bytes would hold it.
TexelBytes texel_bytes(const Texture& texture, size_t index, bool is_color) {
  if (!texture.precise.empty()) return to_bytes(linear_texel(texture, index, is_color), is_color);
  const uint8_t* bytes = &texture.rgba[4 * index];
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

double channel_mean(const Texture& texture, int channel) {
  uint64_t sum = 0;
  for (size_t i = 0; i < texel_count(texture); i++) sum += texel_bytes(texture, i, false)[channel];
  return double(sum) / (255.0 * texture.width * texture.height);
}

// "bump" names a height map by the specification, and a normal map in files from Blender. The colour tells.
bool is_normal_map(const Texture& texture) {
  return channel_mean(texture, blue) > 0.75 && std::abs(channel_mean(texture, red) - 0.5) < 0.15 &&
         std::abs(channel_mean(texture, green) - 0.5) < 0.15;
}

// The texel that covers (x, y) of another texture.
size_t texel_under(const Texture& texture, const Texture& other, size_t x, size_t y) {
  return y * texture.height / other.height * texture.width + x * texture.width / other.width;
}

// -s and -o apply to a v that counts from the bottom.
TextureUse texture_use(int texture, const MtlMap& map) {
  const Wrap wrap = map.clamp ? Wrap::clamp : Wrap::repeat;
  const Vec3f scale = map.scale, offset = map.offset;
  return {.texture = texture,
          .wrap_u = wrap,
          .wrap_v = wrap,
          .uv_transform = {scale[0], 0, offset[0], 0, scale[1], 1 - scale[1] - offset[1]}};
}

}  // namespace

MtlMaps::MtlMaps(const std::vector<const Mtl*>& entries, const std::filesystem::path& model, const MessageSink& warn) {
  std::vector<EncodedImage> images;
  for (const Mtl* mtl : entries) {
    if (mtl == nullptr) continue;
    for (const MtlMap* map : {&mtl->diffuse_map, &mtl->opacity_map, &mtl->emission_map, &mtl->roughness_map,
                              &mtl->metallic_map, &mtl->normal_map, &mtl->bump_map})
      if (!map->name.empty() && images_.try_emplace({map->link.file, map->name}, int(images.size())).second)
        images.push_back(linked_image(map->name, map->link));
  }
  textures_ = decode_textures(images, model, warn);
}

// Negative where there is no such image.
int MtlMaps::find(const MtlMap& map) const {
  const auto found = images_.find({map.link.file, map.name});
  return found == images_.end() || textures_[found->second].width == 0 ? -1 : found->second;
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
  const Texture& larger = texel_count(under) > texel_count(over) ? under : over;
  Texture packed{larger.width, larger.height, std::vector<uint8_t>(4 * texel_count(larger))};
  uint8_t* texel = packed.rgba.data();
  for (size_t y = 0; y < packed.height; y++)
    for (size_t x = 0; x < packed.width; x++, texel += 4) {
      std::ranges::copy(texel_bytes(under, texel_under(under, packed, x, y), channel == alpha), texel);
      texel[channel] = texel_bytes(over, texel_under(over, packed, x, y), false)[from];
    }
  textures_.push_back(std::move(packed));
  return entry->second;
}

void MtlMaps::apply(const Mtl& mtl, Material& material) {
  // A factor that is absent or black beside a map is not meant to hide the map.
  const int color = find(mtl.diffuse_map), opacity = find(mtl.opacity_map);
  material.texture(TextureSlot::color) =
      texture_use(with_channel(color, alpha, opacity), color >= 0 ? mtl.diffuse_map : mtl.opacity_map);
  if (color >= 0 && max_component(mtl.diffuse.value_or(Vec3f{})) <= 0) material.color = Color::all(1);
  if (opacity >= 0) material.alpha_mode = AlphaMode::blend;

  const int emission = find(mtl.emission_map);
  material.texture(TextureSlot::emission) = texture_use(emission, mtl.emission_map);
  if (emission >= 0 && !material.emits()) material.emission = Color::all(1);

  const int roughness = find(mtl.roughness_map), metallic = find(mtl.metallic_map);
  material.texture(TextureSlot::metallic_roughness) =
      texture_use(with_channel(with_channel(-1, green, roughness), blue, metallic),
                  roughness >= 0 ? mtl.roughness_map : mtl.metallic_map);
  if (roughness >= 0 && mtl.roughness <= 0) material.roughness = 1;
  if (metallic >= 0 && mtl.metallic <= 0) material.metallic = 1;

  const int normal = find(mtl.normal_map), bump = find(mtl.bump_map);
  if (normal >= 0 || (bump >= 0 && is_normal_map(textures_[bump]))) {
    const MtlMap& map = normal >= 0 ? mtl.normal_map : mtl.bump_map;
    material.texture(TextureSlot::normal) = texture_use(normal >= 0 ? normal : bump, map);
    material.normal_scale = map.bump_multiplier;
  }
}

}  // namespace raykiln
