// From what a reader made of another renderer's scene to the JSON scene that renders the same.
#pragma once

#include "formats/document.h"

namespace raykiln {

// It names the same linked files. Throws BadValue where a JSON scene cannot hold it.
std::string json_scene_text(const Document& document);

}  // namespace raykiln
