// The complex indices of refraction of conductors, in RGB.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/color.h"

namespace raykiln {

struct Metal {
  Color eta, k;
};

// By a chemical name as Mitsuba and pbrt have it ("Au", "CuZn"), or a common one ("gold", "brass"), in any case.
std::optional<Metal> metal_named(std::string_view name);
std::vector<std::string_view> metal_names();

}  // namespace raykiln
