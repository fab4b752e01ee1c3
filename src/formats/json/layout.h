#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace raykiln {

// JSON text for people: what fits on a line stays on one, and long lists of numbers fill their lines.
std::string laid_out(const nlohmann::ordered_json& value);

}  // namespace raykiln
