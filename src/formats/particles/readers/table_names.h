// The many names that the columns of a table go by.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/text/fields.h"

namespace raykiln {

// In lower case and without units: "Velocity:0" is velocity_x, "Radius [nm]" is radius, and "Species" is element.
std::vector<std::string> column_names(const Fields& header);

// The places of x, y and z. Empty without x and y.
using Axes = std::array<std::optional<size_t>, 3>;
std::optional<Axes> find_axes(const std::vector<std::string>& names);

}  // namespace raykiln
