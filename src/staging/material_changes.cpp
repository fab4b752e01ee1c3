#include "staging/material_changes.h"

#include <set>

#include "core/error.h"
#include "scene/material_parameters.h"

namespace raykiln {

void check_material_names(const std::vector<MaterialChange>& changes, const std::vector<const Scene*>& models,
                          const Scene& scene) {
  std::set<std::string_view> names;
  const auto add_names = [&](const Scene& owner) {
    for (const Material& material : owner.materials)
      if (!material.name.empty()) names.insert(material.name);
  };
  for (const Scene* model : models) add_names(*model);
  for (const MaterialChange& change : changes) {
    if (names.contains(change.name)) continue;
    add_names(scene);
    if (names.contains(change.name))
      throw input_error("the material \"", change.name, "\" is the scene's own, and not a model's");
    throw input_error(
        "neither the scene nor a model has the material \"", change.name,
        models.empty() ? "\", since a model that is given a material or a colour loses its own; " : "\"; ",
        suggest(change.name, {names.begin(), names.end()}));
  }
}

void change_materials(const std::vector<MaterialChange>& changes, std::vector<Material>& materials, size_t first) {
  for (const MaterialChange& change : changes)
    for (Material& material : std::span(materials).subspan(first)) {
      if (material.name != change.name) continue;
      if (change.replacement) material = materials[*change.replacement], material.name = change.name;
      for_each_material_parameter([&](const MaterialParameter& parameter, auto member) {
        if (std::ranges::count(change.keys, parameter.name) == 0) return;
        material.*member = change.values.*member;
        // A matte material has no roughness to change.
        if (!parameter.is_json_key_of(material.type)) material.type = MaterialType::pbr;
      });
    }
}

}  // namespace raykiln
