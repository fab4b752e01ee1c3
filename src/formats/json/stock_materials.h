// Good materials that need no more than their name.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace raykiln {

// In the form of a scene's "materials" block.
const nlohmann::json& stock_materials();

}  // namespace raykiln
