// Numbers as programs and people spell them in text files.
#pragma once

#include <optional>
#include <string_view>

namespace raykiln {

// Also takes +1.5, 1.5D+00, 1,5, nan and inf.
std::optional<double> field_number(std::string_view field);

}  // namespace raykiln
