// What a surface is made of.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"
#include "shared/material_parameters.h"

namespace raykiln {

// A checker is 2x2 texels, white in its top right and bottom left. Vertex colours have no texels.
enum class TextureKind { image, checker, vertex_colors };

// Top row first.
struct Texture {
  uint32_t width = 0, height = 0;
  std::vector<uint8_t> rgba;   // eight bits a channel; its use decides whether they are sRGB or linear
  std::vector<float> precise;  // RGB in place of those, from a file of more bits
  bool is_linear = false;      // by its file's format, whatever its use says
  TextureKind kind = TextureKind::image;
  std::filesystem::path file;  // where it is one that a JSON scene could name
};

inline Texture checker_texture() {
  return {.width = 2,
          .height = 2,
          .rgba = {0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255},
          .kind = TextureKind::checker};
}

enum class Wrap { repeat, clamp, mirror };

// The texel that covers a coordinate, along one side of a texture.
inline uint32_t wrapped_texel(double coordinate, uint32_t size, Wrap wrap) {
  if (wrap == Wrap::repeat) coordinate -= std::floor(coordinate);
  if (wrap == Wrap::mirror) coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  return coordinate > 0 ? uint32_t(std::min(coordinate * size, size - 1.0)) : 0;
}

// What is taken of a texel, for all of its channels. By default each keeps its own.
enum class Channel { own, red, green, blue, alpha, luminance, mean };

// As in glTF, (0, 0) is the top left corner of a texture. A filtered texel gives (low + (high - low) texel) ^ power.
struct TextureUse {
  int texture = -1;  // into Scene::textures; none when negative
  int uv_set = 0;    // 0 or 1
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
  bool nearest = false;
  std::array<float, 6> uv_transform{1, 0, 0, 0, 1, 0};  // two rows, applied to (u, v, 1)
  std::optional<bool> is_srgb;                          // as its slot is, when not given
  Channel channel = Channel::own;
  Color low, high = Color::all(1);
  double power = 1;

  bool operator==(const TextureUse&) const = default;
};

enum class TextureSlot {
#define DECLARE(name, is_srgb) name,
  TEXTURE_SLOTS(DECLARE)
#undef DECLARE
      count,
  none = count
};

// docs/reference/materials.md describes each. A mix takes only its emission, alpha and media from itself, and the rest
// from its parts. An invisible surface only bounds a medium.
enum class MaterialType { diffuse, mirror, glass, pbr, unlit, conductor, plastic, principled, mix, invisible };
enum class AlphaMode { opaque, mask, blend };
enum class Side { both, front, back };
enum class Microfacets { ggx, beckmann };
// In a picture with alpha, a catcher leaves only the shadows and the light that other objects cast on it.
enum class Visibility { seen, hidden, catcher };

// Mixes within mixes. A hit goes through each.
constexpr int deepest_mix = 64;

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
  std::array<uint32_t, 2> parts{};  // of a mix: materials that come before it in the scene's list
  // Into Scene::media. A solid that `nests` is filled by the first. On any other surface that has either, they are
  // what lies behind it and before it, as in Mitsuba and pbrt, and the one that is missing is empty space.
  std::optional<uint32_t> medium, outer_medium;

  TextureUse& texture(TextureSlot slot) { return textures[size_t(slot)]; }
  const TextureUse& texture(TextureSlot slot) const { return textures[size_t(slot)]; }
  bool has_textures() const {
    return std::ranges::any_of(textures, [](const TextureUse& use) { return use.texture >= 0; });
  }
  bool is_anisotropic() const { return anisotropy > 0 || (roughness_v >= 0 && roughness_v != roughness); }
  bool needs_uvs() const { return has_textures() || is_anisotropic() || type == MaterialType::mix; }
  bool emits() const { return max_component(emission) > 0; }
  bool transmits() const {
    const bool may_transmit = type == MaterialType::pbr || type == MaterialType::principled;
    return type == MaterialType::glass || (may_transmit && transmission > 0);
  }
  bool blocks_light() const {
    return !transmits() && diffuse_transmission == 0 && alpha_mode == AlphaMode::opaque && type != MaterialType::mix &&
           type != MaterialType::invisible && !medium;
  }
  bool states_media() const { return !nests && (medium || outer_medium); }
};

}  // namespace raykiln
