// How atoms look.
#pragma once

#include <optional>
#include <string>

#include "formats/options/colormap.h"

namespace raykiln {

struct ElementStyle {
  double radius, contact_radius;  // in ångströms; the second is van der Waals's
  Srgb color;
};

// Empty for a symbol that is not an element's, spelt as in "Na".
std::optional<ElementStyle> element_style(const std::string& symbol);

}  // namespace raykiln
