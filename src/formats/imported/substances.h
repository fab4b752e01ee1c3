// The measured media that Mitsuba 0.6 and pbrt know by name.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/color.h"

namespace raykiln {

// Per millimetre. The scattering is reduced, so it holds for an anisotropy of 0.
struct Substance {
  std::string_view name;
  Color scattering, absorption;
  double ior = 1.33;
};

// In any case of letters.
std::optional<Substance> substance_named(std::string_view name);
std::vector<std::string_view> substance_names();

}  // namespace raykiln
