// How bright an emission texture is, near enough to steer samples. Where it errs, scattered rays make up for it.
#pragma once

#include <array>

#include "scene/material.h"

namespace raykiln {

using Uv = std::array<double, 2>;

class Brightness {
 public:
  Brightness(const std::vector<Texture>& textures, const TextureUse& use);

  // Without texels to read, it is 1 everywhere.
  bool varies() const { return texture_ != nullptr; }
  double at(Uv uv) const;
  double texels_between(Uv a, Uv b) const;

 private:
  Uv in_texels(Uv uv) const;
  Color texel(double column, double row) const;

  const Texture* texture_ = nullptr;
  TextureUse use_;
};

}  // namespace raykiln
