// A colour or a number that may vary over a surface.
#pragma once

#include "formats/options/values.h"
#include "formats/pbrt/projection.h"
#include "scene/material.h"

namespace raykiln::pbrt {

// If it does not vary, both ends of the use's range are its value.
struct Field {
  TextureUse use;
  std::optional<Projection> projection;

  static Field of(Color color) { return {{.low = color, .high = color}}; }
  static Field of(double number) { return of(Color::all(number)); }

  bool varies() const { return use.texture >= 0 && use.low != use.high; }
  Color at(Color texel) const { return use.low + (use.high - use.low) * texel; }
  double greatest() const { return max_component(max(use.low, use.high)); }

  Field scaled(double factor, double offset = 0) const { return scaled(Color::all(factor), Color::all(offset)); }
  Field scaled(Color factor, Color offset = {}) const {
    Field result = *this;
    for (Color* end : {&result.use.low, &result.use.high})
      *end = min(max(*end * factor + offset, Color::all(-largest_number)), Color::all(largest_number));
    return result;
  }
};

}  // namespace raykiln::pbrt
