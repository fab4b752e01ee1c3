// The colours that CSS names.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace raykiln {

// As 0xRRGGBB in sRGB. Letter case does not matter.
std::optional<uint32_t> color_named(std::string_view name);

std::vector<std::string_view> color_names();

}  // namespace raykiln
