#include "staging/voxelize/look.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/error.h"

namespace raykiln {
namespace {

// A byte that is rounded to a few bits of a look.
struct Field {
  int shift, bits;

  Look top() const { return (1 << bits) - 1; }
  Look pack(uint8_t byte) const { return (byte * top() + 127) / 255 << shift; }
  double fraction(Look look) const { return double(look >> shift & top()) / double(top()); }
};

constexpr int tint_bits = 24, material_shift = 40;
constexpr Field emission_fields[] = {{24, 3}, {27, 3}, {30, 3}};
constexpr Field roughness_field{33, 3}, metallic_field{36, 2}, transmission_field{38, 2};

bool has_texels(const Scene& scene, const TextureUse& use) {
  return use.texture >= 0 && scene.textures[use.texture].width > 0;
}

// Of texels that are spread over the slot's texture.
Texel mean_texel(const Scene& scene, const Material& material, TextureSlot slot) {
  const TextureUse& use = material.texture(slot);
  if (!has_texels(scene, use)) return {1, 1, 1, 1};
  const Texture& texture = scene.textures[use.texture];
  constexpr size_t side = 16;
  Texel mean{};
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++) {
      const Texel texel =
          used_texel(texture, y * texture.height / side * texture.width + x * texture.width / side, use, slot);
      for (size_t i = 0; i < 4; i++) mean[i] += texel[i] / square(side);
    }
  return mean;
}

Material material_for(const Scene& scene, Look look) {
  Material material = scene.materials[look >> material_shift];
  // A look has no room for these, and their factors alone may be far too strong.
  const auto mean_color = [&](TextureSlot slot) {
    const Texel mean = mean_texel(scene, material, slot);
    return Color{mean[0], mean[1], mean[2]};
  };
  material.specular_color = material.specular_color * mean_color(TextureSlot::specular_color);
  material.sheen_color = material.sheen_color * mean_color(TextureSlot::sheen_color);
  for (int channel = 0; channel < 3; channel++)
    material.emission[channel] *= srgb_to_linear(emission_fields[channel].fraction(look));
  material.roughness *= roughness_field.fraction(look);
  material.metallic *= metallic_field.fraction(look);
  material.transmission *= transmission_field.fraction(look);
  // A voxel is never partly there, so a see-through surface becomes glass that bends nothing.
  if (material.alpha_mode == AlphaMode::blend && material.alpha < 1 && !material.transmits()) {
    material.type = MaterialType::pbr;
    material.transmission = 1 - material.alpha;
    material.ior = 1;
  }
  material.textures = {};
  material.alpha_mode = AlphaMode::opaque;
  material.double_sided = true;
  return material;
}

}  // namespace

TriangleLooks::TriangleLooks(const Scene& scene, const Instance& instance, uint32_t triangle,
                             const std::array<Vec3, 3>& corners)
    : scene_(scene),
      mesh_(scene.meshes[instance.mesh]),
      material_index_(material_of(scene, instance)),
      material_(scene.materials[material_index_]),
      vertices_(mesh_.triangles[triangle]),
      has_colors_(!mesh_.colors.empty() && !instance.material),
      corner_(corners[0]) {
  const Vec3 second = corners[1] - corner_, third = corners[2] - corner_, normal = cross(second, third);
  if (const double scale = dot(normal, normal); scale > 0)
    to_second_ = cross(third, normal) / scale, to_third_ = cross(normal, second) / scale;
}

template <size_t size>
std::array<float, size> TriangleLooks::blend(const std::vector<std::array<float, size>>& attribute,
                                             Vec3 weights) const {
  std::array<float, size> sum{};
  for (int corner = 0; corner < 3 && !attribute.empty(); corner++)
    for (size_t i = 0; i < size; i++) sum[i] += float(weights[corner]) * attribute[vertices_[corner]][i];
  return sum;
}

TexelBytes TriangleLooks::texel(TextureSlot slot, Vec3 weights) const {
  const TextureUse& use = material_.texture(slot);
  if (!has_texels(scene_, use)) return {255, 255, 255, 255};
  const Texture& texture = scene_.textures[use.texture];
  const auto [u, v] = blend(mesh_.uvs[use.uv_set], weights);
  const auto& map = use.uv_transform;
  const size_t column = wrapped_texel(map[0] * u + map[1] * v + map[2], texture.width, use.wrap_u);
  const size_t row = wrapped_texel(map[3] * u + map[4] * v + map[5], texture.height, use.wrap_v);
  return used_bytes(texture, row * texture.width + column, use, slot);
}

std::optional<Look> TriangleLooks::at(Vec3 point) const {
  const double second = dot(point - corner_, to_second_), third = dot(point - corner_, to_third_);
  const Vec3 weights{1 - second - third, second, third};
  const auto uses = [&](TextureSlot slot) { return material_.texture(slot).texture >= 0; };
  TexelBytes tint = texel(TextureSlot::color, weights);
  double alpha = (uses(TextureSlot::alpha) ? texel(TextureSlot::alpha, weights) : tint)[3] / 255.0;
  if (has_colors_) {
    const std::array<float, 4> color = blend(mesh_.colors, weights);
    for (int channel = 0; channel < 3; channel++) {
      const double linear = color[channel] * (tint[channel] == 255 ? 1 : srgb_to_linear(tint[channel] / 255.0));
      tint[channel] = uint8_t(std::lround(255 * linear_to_srgb(linear > 0 ? std::min(linear, 1.0) : 0)));
    }
    alpha *= color[3];
  }
  if (material_.alpha_mode == AlphaMode::mask && alpha * material_.alpha < material_.alpha_cutoff) return {};
  if (material_.alpha_mode == AlphaMode::blend && (alpha < 0.5 || material_.alpha == 0)) return {};

  const auto emission = texel(TextureSlot::emission, weights), gloss = texel(TextureSlot::metallic_roughness, weights);
  const uint8_t roughness = (uses(TextureSlot::roughness) ? texel(TextureSlot::roughness, weights) : gloss)[1];
  const uint8_t metallic = (uses(TextureSlot::metallic) ? texel(TextureSlot::metallic, weights) : gloss)[2];
  Look look = Look(material_index_) << material_shift | roughness_field.pack(roughness) |
              metallic_field.pack(metallic) | transmission_field.pack(texel(TextureSlot::transmission, weights)[0]);
  for (int channel = 0; channel < 3; channel++)
    look |= Look(tint[channel]) << 8 * channel | emission_fields[channel].pack(emission[channel]);
  return look;
}

int TriangleLooks::priority(Look look) const {
  const auto lit = [&](const Field& field) { return field.fraction(look) > 0; };
  if (material_.emits() && std::ranges::any_of(emission_fields, lit)) return 3;
  return material_.transmits() || (material_.alpha_mode == AlphaMode::blend && material_.alpha < 1) ? 1 : 2;
}

std::unordered_map<Look, VoxelEntry> make_palette(const Scene& scene, const std::vector<Look>& looks,
                                                  VoxelAsset& asset) {
  struct Group {
    Vec3 sum;
    double count = 0;
    VoxelEntry entry = 0;
  };
  std::map<Look, Group> groups;
  Look kept = ~Look(0);
  // Blue, red and green lose a bit in turn.
  for (int dropped = 0;; dropped++) {
    groups.clear();
    for (size_t i = 0; i < looks.size() && groups.size() <= no_voxel; i++) {
      Group& group = groups[looks[i] & kept];
      for (int channel = 0; channel < 3; channel++) group.sum[channel] += double(looks[i] >> 8 * channel & 255);
      group.count++;
    }
    if (groups.size() <= no_voxel) break;
    if (dropped == tint_bits) throw input_error("the model has more than ", no_voxel, " materials to turn into voxels");
    kept &= ~(Look(1) << (8 * ((dropped + 2) % 3) + dropped / 3));
  }

  std::optional<Look> finish;
  for (auto& [look, group] : groups) {
    if (std::exchange(finish, look >> tint_bits) != look >> tint_bits)
      asset.materials.push_back(material_for(scene, look));
    VoxelPaint paint{0, uint32_t(asset.materials.size() - 1)};
    for (int channel = 0; channel < 3; channel++)
      paint.color |= uint32_t(std::lround(group.sum[channel] / group.count)) << 8 * channel;
    group.entry = VoxelEntry(asset.model.palette.size());
    asset.model.palette.push_back(paint);
  }
  std::unordered_map<Look, VoxelEntry> entries(looks.size());
  for (const Look look : looks) entries[look] = groups.at(look & kept).entry;
  return entries;
}

}  // namespace raykiln
