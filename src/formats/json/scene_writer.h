// From what a reader made of another renderer's scene to the JSON scene that renders the same.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/document.h"

namespace raykiln {

// It names the same linked files. Throws BadValue where a JSON scene cannot hold it.
std::string json_scene_text(const Document& document);

nlohmann::ordered_json camera_json(const Camera& camera);

}  // namespace raykiln
