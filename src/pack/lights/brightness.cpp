#include "pack/lights/brightness.h"

#include "scene/texels.h"

namespace raykiln {

Brightness::Brightness(const std::vector<Texture>& textures, const TextureUse& use) : use_(use) {
  if (use.texture < 0 || textures[use.texture].kind == TextureKind::vertex_colors || use.channel == Channel::alpha)
    return;
  texture_ = &textures[use.texture];
}

Uv Brightness::in_texels(Uv uv) const {
  const auto& m = use_.uv_transform;
  return {(m[0] * uv[0] + m[1] * uv[1] + m[2]) * texture_->width,
          (m[3] * uv[0] + m[4] * uv[1] + m[5]) * texture_->height};
}

Color Brightness::texel(double column, double row) const {
  const Texture& texture = *texture_;
  const size_t x = wrapped_texel((column + 0.5) / texture.width, texture.width, use_.wrap_u);
  const size_t y = wrapped_texel((row + 0.5) / texture.height, texture.height, use_.wrap_v);
  const Texel linear = linear_texel(texture, y * texture.width + x, use_.is_srgb.value_or(true));
  return {linear[0], linear[1], linear[2]};
}

// Always filtered, and so a little wider than a bright patch is.
double Brightness::at(Uv uv) const {
  if (!varies()) return 1;
  const auto [x, y] = in_texels(uv);
  const double column = std::floor(x - 0.5), row = std::floor(y - 0.5), across = x - 0.5 - column, down = y - 0.5 - row;
  const auto along = [&](double line) { return texel(column, line) * (1 - across) + texel(column + 1, line) * across; };
  const double value = mean(use_.low + (use_.high - use_.low) * (along(row) * (1 - down) + along(row + 1) * down));
  if (!(value > 0 && value < infinity)) return 0;
  return use_.power == 1 ? value : std::pow(value, use_.power);
}

double Brightness::texels_between(Uv a, Uv b) const {
  if (!varies()) return 0;
  const Uv from = in_texels(a), to = in_texels(b);
  return std::hypot(to[0] - from[0], to[1] - from[1]);
}

}  // namespace raykiln
