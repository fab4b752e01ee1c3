// What a surface is made of.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "core/color.h"

namespace raykiln {

// Eight bits a channel, top row first. The slot that uses it decides whether it is sRGB or linear.
struct Texture {
  uint32_t width = 0, height = 0;
  std::vector<uint8_t> rgba;
};

enum class Wrap { repeat, clamp, mirror };

// The texel that covers a coordinate, along one side of a texture.
inline uint32_t wrapped_texel(double coordinate, uint32_t size, Wrap wrap) {
  if (wrap == Wrap::repeat) coordinate -= std::floor(coordinate);
  if (wrap == Wrap::mirror) coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  return coordinate > 0 ? uint32_t(std::min(coordinate * size, size - 1.0)) : 0;
}

// As in glTF, (0, 0) is the top left corner of a texture.
struct TextureUse {
  int texture = -1;  // into Scene::textures; none when negative
  int uv_set = 0;    // 0 or 1
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
  bool nearest = false;
  std::array<float, 6> uv_transform{1, 0, 0, 0, 1, 0};  // two rows, applied to (u, v, 1)
};

// Each slot multiplies the factor of its name, from the channels that glTF assigns to it.
enum class TextureSlot {
  color,                // sRGB, and alpha
  emission,             // sRGB
  metallic_roughness,   // blue, green
  normal,               // tangent space
  transmission,         // red
  specular,             // alpha
  specular_color,       // sRGB
  clearcoat,            // red
  clearcoat_roughness,  // green
  clearcoat_normal,     // tangent space
  count
};

enum class MaterialType { diffuse, mirror, glass, pbr, unlit };
enum class AlphaMode { opaque, mask, blend };

struct Material {
  std::string name;
  MaterialType type = MaterialType::diffuse;
  Color color = Color::all(0.8);
  Color emission;
  double ior = 1.5;
  double roughness = 0;  // perceptual: GGX's alpha is its square

  // Only for pbr.
  double metallic = 0, transmission = 0, clearcoat = 0, clearcoat_roughness = 0, specular = 1;
  Color specular_color = Color::all(1);
  bool thin_walled = false;  // transmitted light is not bent, and there is no inside
  Color absorption;          // inside a solid, per unit of length

  // Only on meshes.
  AlphaMode alpha_mode = AlphaMode::opaque;
  double alpha = 1, alpha_cutoff = 0.5, normal_scale = 1, clearcoat_normal_scale = 1;
  bool double_sided = true;  // otherwise the camera sees through the back, and only the front emits
  std::array<TextureUse, size_t(TextureSlot::count)> textures;

  TextureUse& texture(TextureSlot slot) { return textures[size_t(slot)]; }
  const TextureUse& texture(TextureSlot slot) const { return textures[size_t(slot)]; }
  bool emits() const { return max_component(emission) > 0; }
  bool transmits() const { return type == MaterialType::glass || (type == MaterialType::pbr && transmission > 0); }
};

}  // namespace raykiln
