// Parameters that Mitsuba lets vary over a surface.
#pragma once

#include "formats/mitsuba/colors.h"

namespace raykiln::mitsuba {

// A colour, times a texture if it has one. A number is the same in all channels.
struct Paint {
  Color factor;
  TextureUse use;

  bool is_constant() const { return use.texture < 0; }
  // The most that it can be, unless an image has texels beyond white.
  double peak() const { return max_component(factor * max(use.low, use.high)); }
  Paint times(double scale) const { return {factor * scale, use}; }
  // `at_zero` where this is 0, and `at_one` where it is 1.
  Paint remapped(double at_zero, double at_one) const;
  Paint square_root() const;
};

Paint read_paint(const Element& element, Meaning meaning, Import& import);
Paint paint_of(const Element& plugin, std::string_view parameter, double fallback, Meaning meaning, Import& import);

// For what cannot vary here. A texture is taken at half way, with a warning.
Color color_of(const Element& plugin, std::string_view parameter, double fallback, Meaning meaning, Import& import);

}  // namespace raykiln::mitsuba
