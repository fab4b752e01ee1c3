// What a surface is made of.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "core/color.h"
#include "shared/material_parameters.h"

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

enum class TextureSlot {
#define DECLARE(name, is_srgb) name,
  TEXTURE_SLOTS(DECLARE)
#undef DECLARE
      count,
  none = count
};

enum class MaterialType { diffuse, mirror, glass, pbr, unlit };
enum class AlphaMode { opaque, mask, blend };

struct Material {
  std::string name;
  MaterialType type = MaterialType::diffuse;
#define DECLARE_COLOR(name, initial, ...) Color name = Color::all(initial);
#define DECLARE_NUMBER(name, initial, ...) double name = initial;
#define DECLARE_SWITCH(name, initial, ...) decltype(initial) name = initial;
  MATERIAL_PARAMETERS(DECLARE_COLOR, DECLARE_NUMBER, DECLARE_SWITCH)
#undef DECLARE_COLOR
#undef DECLARE_NUMBER
#undef DECLARE_SWITCH
  std::array<TextureUse, size_t(TextureSlot::count)> textures;

  TextureUse& texture(TextureSlot slot) { return textures[size_t(slot)]; }
  const TextureUse& texture(TextureSlot slot) const { return textures[size_t(slot)]; }
  bool has_textures() const {
    return std::ranges::any_of(textures, [](const TextureUse& use) { return use.texture >= 0; });
  }
  bool emits() const { return max_component(emission) > 0; }
  bool transmits() const { return type == MaterialType::glass || (type == MaterialType::pbr && transmission > 0); }
};

}  // namespace raykiln
