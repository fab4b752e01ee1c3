#include "formats/json/stock_materials.h"

#include <nlohmann/json.hpp>

namespace raykiln {

const nlohmann::json& stock_materials() {
  static const nlohmann::json materials = nlohmann::json::parse(R"({
    "clay": {"type": "pbr", "color": [0.62, 0.52, 0.45], "roughness": 0.85, "specular": 0.3},
    "plaster": {"color": 0.8},
    "porcelain": {"type": "pbr", "color": [0.85, 0.84, 0.8], "roughness": 0.08},
    "plastic": {"type": "pbr", "color": [0.05, 0.2, 0.6], "roughness": 0.3},
    "rubber": {"type": "pbr", "color": 0.025, "roughness": 0.65},
    "glass": {"type": "glass"},
    "frosted-glass": {"type": "glass", "roughness": 0.3},
    "steel": {"type": "pbr", "color": [0.56, 0.57, 0.58], "metallic": 1, "roughness": 0.32},
    "chrome": {"type": "pbr", "color": [0.65, 0.66, 0.68], "metallic": 1, "roughness": 0.04},
    "aluminium": {"type": "pbr", "color": [0.91, 0.92, 0.92], "metallic": 1, "roughness": 0.4},
    "gold": {"type": "pbr", "color": [1, 0.77, 0.34], "metallic": 1, "roughness": 0.22},
    "copper": {"type": "pbr", "color": [0.95, 0.62, 0.5], "metallic": 1, "roughness": 0.28}
  })");
  return materials;
}

}  // namespace raykiln
