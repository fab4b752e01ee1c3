#include "formats/vox/palette.h"

#include <algorithm>
#include <cmath>

#include "formats/model.h"

namespace raykiln::vox {

// A cube of six levels without its black, and then ramps of red, green, blue and grey through the levels between.
Palette::Palette() {
  size_t index = 1;
  for (uint32_t n = 215; n > 0; n--) colors_[index++] = 0x33 * (n / 36 | (n / 6 % 6) << 8 | (n % 6) << 16);
  for (const uint32_t channels : {0x000011, 0x001100, 0x110000, 0x111111})
    for (uint32_t level = 14; level > 0; level--)
      if (level % 3 != 0) colors_[index++] = channels * level;
}

void Palette::read_colors(Chunk& chunk) {
  for (size_t index = 1; index < colors_.size(); index++) colors_[index] = chunk.number<uint32_t>() & 0xffffff;
}

// The file keeps the values of every slider, so the type says which of them count. Sliders at 0 are left out.
void Palette::read_material(Chunk& chunk) {
  const auto index = chunk.number<uint32_t>();
  Dictionary pairs = chunk.dictionary();
  const std::string_view type = pairs["_type"];
  if (index >= finishes_.size() || type.empty() || type == "_diffuse") return;
  const auto value = [&](std::string_view key, double fallback) { return chunk.value(pairs, key, fallback); };
  const auto share = [&](std::string_view name, double fallback) {
    return type == name ? value("_weight", fallback) : 0;
  };

  Finish& finish = finishes_[index];
  const bool blend = type == "_blend";
  finish.glossy = blend || type == "_metal" || type == "_glass" || type == "_plastic";
  if (blend || type == "_metal") finish.metal = value("_plastic", 0) != 0 ? 0 : value("_metal", share("_metal", 0));
  if (blend || type == "_glass") finish.glass = value("_trans", value("_alpha", share("_glass", 1)));
  if (blend || type == "_emit") finish.emit = value("_emit", share("_emit", 0));
  finish.power = value("_flux", 0);
  finish.roughness = value("_rough", finish.roughness);
  finish.ior = value("_ri", 1 + value("_ior", finish.ior - 1));
}

void Palette::read_old_material(Chunk& chunk) {
  enum Type { diffuse, metal, glass, emissive };
  enum Property { plastic, roughness, specular, ior, attenuation, power, count };
  const auto fraction = [&] {
    const auto value = chunk.number<float>();
    if (!std::isfinite(value)) throw chunk.error("a value is not finite");
    return double(value);
  };
  const auto index = chunk.number<uint32_t>(), type = chunk.number<uint32_t>();
  const double weight = fraction();
  const auto given = chunk.number<uint32_t>();
  Finish finish{.glossy = type == metal || type == glass};
  std::array<double, count> values{0, finish.roughness, 0, finish.ior - 1, 0, 0};
  for (int property = 0; property < count; property++)
    if ((given >> property & 1) != 0) values[property] = fraction();

  finish.metal = type == metal && values[plastic] == 0 ? weight : 0;
  finish.glass = type == glass ? weight : 0;
  finish.emit = type == emissive ? weight : 0;
  finish.power = 4 * values[power];
  finish.roughness = values[roughness];
  finish.ior = 1 + values[ior];
  if (index < finishes_.size()) finishes_[index] = finish;
}

Material Palette::material_of(size_t index) const {
  const Finish& finish = finishes_[index];
  Material material{.name = concat("palette ", index), .color = Color::all(1)};
  const double radiance = to_fraction(finish.emit) * std::pow(10, std::clamp(finish.power, 0.0, 4.0));
  for (int channel = 0; channel < 3; channel++)
    material.emission[channel] = radiance * srgb_to_linear((colors_[index] >> 8 * channel & 255) / 255.0);
  if (!finish.glossy) return material;
  material.metallic = to_fraction(finish.metal);
  material.transmission = to_fraction(finish.glass);
  material.type = material.transmission == 1 && material.metallic == 0 ? MaterialType::glass : MaterialType::pbr;
  material.roughness = to_fraction(finish.roughness);
  material.ior = std::clamp(finish.ior, 1.0, 3.0);
  return material;
}

std::vector<VoxelPaint> Palette::paints(const std::bitset<256>& used, std::vector<Material>& materials) const {
  const auto diffuse = uint32_t(materials.size());
  materials.push_back({.name = "diffuse", .color = Color::all(1)});
  std::vector<VoxelPaint> result;
  for (size_t index = 0; index < colors_.size(); index++) {
    const bool special = used[index] && (finishes_[index].glossy || finishes_[index].emit > 0);
    result.push_back({colors_[index], special ? uint32_t(materials.size()) : diffuse});
    if (special) materials.push_back(material_of(index));
  }
  return result;
}

}  // namespace raykiln::vox
