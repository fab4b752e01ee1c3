// Every way in which pbrt gives a colour, as RGB.
#pragma once

#include "formats/pbrt/reading.h"

namespace raykiln::pbrt {

// pbrt 4 gives a light's spectrum a luminance of 1, unless it is written as RGB.
enum class ColorUse { surface, light };

Color read_color(Reading& reading, const Statement& statement, std::string_view name, Color fallback,
                 ColorUse use = ColorUse::surface);

// From the space that a ColorSpace statement names to ours.
Transform color_space(const Statement& statement);

// The light of a black body, scaled so that its spectrum peaks at 1.
Color peaked_black_body(double kelvin);

// With a luminance of 1.
Color daylight_color(double kelvin);

inline double luminance_of(Color color) { return dot(color, Color{0.2126, 0.7152, 0.0722}); }
inline Color as_fraction(Color color) { return min(max(color, Color{}), Color::all(1)); }

template <class Function>
Color per_channel(Color color, const Function& function) {
  return {function(color.x), function(color.y), function(color.z)};
}

}  // namespace raykiln::pbrt
