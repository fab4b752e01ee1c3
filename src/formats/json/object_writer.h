#pragma once

#include "formats/document.h"
#include "formats/json/written_values.h"

namespace raykiln::written {

// The list of a scene's shapes, meshes and models. `names` has one for each material.
Json objects(const Document& document, const std::vector<std::string>& names);

}  // namespace raykiln::written
