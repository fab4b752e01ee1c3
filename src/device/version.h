// The versions in what drivers say of themselves, as in "OpenCL C 1.1 Mesa 22.3.6".
#pragma once

#include <optional>
#include <string_view>
#include <utility>

namespace raykiln {

using Version = std::pair<int, int>;  // major and minor

std::optional<Version> first_version_in(std::string_view text);

}  // namespace raykiln
