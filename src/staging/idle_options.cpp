#include "staging/idle_options.h"

#include <algorithm>

#include "staging/background/background.h"
#include "staging/camera_choice.h"

namespace raykiln {
namespace {

// Empty for a flag that counts.
std::string_view why_idle(const SettingFlag& flag, const LoadOptions& options, OpenScene& opened, const Scene& scene) {
  const std::string_view name = flag.definition->name;
  const SceneRecipe& recipe = opened.recipe;
  const Settings& settings = opened.settings;
  const auto is_animated = [](const ModelObject& model) {
    return !model.source->is_series() && model.source->frame_count() > 1;
  };
  const auto has_variants = [](const ModelObject& model) { return !variants_of(*model.source).empty(); };
  const auto camera = [&] {
    return settings.view.camera == "all" ? scene.cameras.at(0) : requested_camera(scene, settings);
  };

  if (flag.definition->group == "View" && name != "up" && !settings.sequence.views_file.empty())
    return "the cameras are those of --views";
  if (!recipe.volumes.empty() && recipe.particles.empty()) {
    const auto has_atoms = [](const VolumeObject& volume) { return volume.style.atoms().has_value(); };
    const bool is_for_atoms = name == "radius" || name == "radius-scale" || name == "color-by" ||
                              flag.definition->group == "Molecules and crystals";
    if (is_for_atoms && std::ranges::none_of(recipe.volumes, has_atoms)) return "the grid has no atoms";
  }
  if (flag.definition->group == "Grids" && recipe.volumes.empty()) return "there is no file of grids";
  const auto is_cloud = [](const VolumeObject& volume) { return volume.style.is_cloud(); };
  if (name == "density" && std::ranges::none_of(recipe.volumes, is_cloud)) return "the grid is shown as a surface";
  const bool has_nothing_to_style = recipe.particles.empty() && recipe.volumes.empty();
  if (name == "color" && has_nothing_to_style)
    return recipe.models.empty()                    ? "there is no model and no particle file"
           : settings.particles.color.types.empty() ? ""
                                                    : "only particles have types";
  const bool is_for_particles =
      flag.definition->group == "Particles and grids" || flag.definition->group == "Molecules and crystals";
  if ((name == "topology" || name == "element") && recipe.particles.empty()) return "there is no particle file";
  if (is_for_particles && has_nothing_to_style) return "there is no particle file and no grid";
  if (name == "voxelize" && std::ranges::none_of(recipe.models, &ModelObject::is_voxelized)) return "there is no mesh";
  if ((name == "animation" || (name == "fps" && !options.makes_movie)) &&
      std::ranges::none_of(recipe.models, is_animated))
    return "no model's animation is played";
  if (name == "material" && !opened.takes_material) return "there is no model that it is for";
  if (name == "variant" && std::ranges::none_of(recipe.models, has_variants)) return "no model has variants";
  if (name == "sun" && replaces_sky(settings.environment)) return "--env chooses another background than the sky";
  if (name == "env-rotation" && opened.background->map.empty()) return "the background is the same all round";
  if (name == "env-intensity" && settings.environment.intensity > 0 && max_component(opened.background->color) == 0)
    return "the background is black";
  if (name == "splat" && settings.may_splat && !settings.splats())
    return settings.filter == Filter::box ? "the filter is a box" : "the picture has alpha or a backdrop";
  if (name == "focus-distance" && camera().aperture == 0) return "there is no --aperture";
  if (name == "fov" && camera().ortho_height > 0) return "the camera is orthographic";
  return "";
}

}  // namespace

void warn_of_idle_options(const std::string& input, const LoadOptions& options, OpenScene& opened, const Scene& scene) {
  for (const SettingFlag& flag : options.flags)
    if (const std::string_view reason = why_idle(flag, options, opened, scene); !reason.empty())
      options.warn(concat(input, ": --", flag.definition->name, " does nothing, since ", reason));
}

}  // namespace raykiln
