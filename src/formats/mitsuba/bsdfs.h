// Mitsuba's BSDFs that wrap no other, as materials. They scatter on their front only, unless they transmit.
#pragma once

#include "formats/mitsuba/textures.h"

namespace raykiln::mitsuba {

// An unknown type is read as diffuse, with a warning.
Material read_plain_bsdf(const Element& bsdf, Import& import);

// A highlight over a diffuse colour, as `phong` and `ward` are.
struct Blend {
  Material first, second;
  double amount = 0;
};
Blend read_highlighted_bsdf(const Element& bsdf, Import& import);

// Puts `coating` or `roughcoating` on the material that it wraps.
void apply_coating(const Element& bsdf, Material& material, Import& import);

inline void set_color(Material& material, Color& parameter, TextureSlot slot, const Paint& paint) {
  parameter = paint.factor;
  material.texture(slot) = paint.use;
}

inline void set_number(Material& material, double& parameter, TextureSlot slot, const Paint& paint) {
  parameter = paint.factor.x;
  material.texture(slot) = paint.use;
}

}  // namespace raykiln::mitsuba
