// Materials and textures as a JSON scene writes them.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "scene/scene.h"

namespace raykiln {

using NameOf = std::function<std::string(uint32_t material)>;
using PathText = std::function<std::string(const std::filesystem::path&)>;

// A mix names its parts.
nlohmann::ordered_json material_json(const Scene& scene, uint32_t material, const NameOf& name_of_material,
                                     const PathText& path_text);

nlohmann::ordered_json texture_json(const Scene& scene, const TextureUse& use, const PathText& path_text);

}  // namespace raykiln
