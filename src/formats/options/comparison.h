#pragma once

#include <string_view>

#include "scene/particle_settings.h"

namespace raykiln {

// Reads text such as "z<12" or "element=C,N". Throws BadValue.
Comparison comparison_from(std::string_view text);

}  // namespace raykiln
