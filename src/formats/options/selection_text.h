// The language of --select.
#pragma once

#include <string_view>

#include "scene/particle_settings.h"

namespace raykiln {

// Reads text such as "z<12", "element=C,N" or "water and not within 5 of protein". Throws BadValue.
Selection selection_from(std::string_view text);

// The comparisons that every selected particle must pass. `are_all` is cleared if the selections also have other tests.
std::vector<Comparison> required_comparisons(const std::vector<Selection>& selections, bool* are_all = nullptr);

}  // namespace raykiln
