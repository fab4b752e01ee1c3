// What a scene, or --set, changes of the materials that come with models.
#pragma once

#include "formats/document.h"

namespace raykiln {

// Throws an input error for a name that none of the models has. The scene's own names only serve to suggest one.
// `models` are those that keep their materials.
void check_material_names(const std::vector<MaterialChange>& changes, const std::vector<const Scene*>& models,
                          const Scene& scene);

// Those from `first` on are the models'.
void change_materials(const std::vector<MaterialChange>& changes, std::vector<Material>& materials, size_t first);

}  // namespace raykiln
