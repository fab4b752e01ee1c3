// KHR_materials_variants: other sets of materials for the same meshes.
#pragma once

#include "formats/gltf/document.h"

namespace raykiln::gltf {

std::vector<std::string> variant_names(const Document& document);

// Gives each primitive its material in that variant, if it has one. A file without variants stays as it is.
void choose_variant(const std::string& name, Document& document);

}  // namespace raykiln::gltf
