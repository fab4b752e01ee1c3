#include "staging/idle_options.h"

#include <algorithm>

#include "staging/background/background.h"
#include "staging/camera_choice.h"

namespace raykiln {
namespace {

// Empty for a flag that counts.
std::string_view why_idle(const SettingFlag& flag, OpenScene& opened, const Scene& scene) {
  const std::string_view name = flag.definition->name;
  const SceneRecipe& recipe = opened.recipe;
  const Settings& settings = opened.settings;
  const auto is_animated = [](const ModelObject& model) {
    return !model.source->is_series() && model.source->frame_count() > 1;
  };
  const auto has_variants = [](const ModelObject& model) { return !variants_of(*model.source).empty(); };
  const auto camera = [&] { return requested_camera(scene, settings); };

  if (name == "color" && recipe.particles.empty())
    return recipe.models.empty()                    ? "there is no model and no particle file"
           : settings.particles.color.types.empty() ? ""
                                                    : "only particles have types";
  if (flag.definition->group == "Particles" && recipe.particles.empty()) return "there is no particle file";
  if (name == "voxelize" && std::ranges::none_of(recipe.models, &ModelObject::is_voxelized)) return "there is no mesh";
  if ((name == "animation" || name == "fps") && std::ranges::none_of(recipe.models, is_animated))
    return "no model's animation is played";
  if (name == "variant" && std::ranges::none_of(recipe.models, has_variants)) return "no model has variants";
  if (name == "sun" && replaces_sky(settings.environment)) return "--env chooses another background than the sky";
  if (name == "env-rotation" && opened.background->map.empty()) return "the background is the same all round";
  if (name == "env-intensity" && settings.environment.intensity > 0 && max_component(opened.background->color) == 0)
    return "the background is black";
  if (name == "focus-distance" && camera().aperture == 0) return "there is no --aperture";
  if (name == "fov" && camera().ortho_height > 0) return "the camera is orthographic";
  return "";
}

}  // namespace

void warn_of_idle_options(const std::string& input, const LoadOptions& options, OpenScene& opened, const Scene& scene) {
  for (const SettingFlag& flag : options.flags)
    if (const std::string_view reason = why_idle(flag, opened, scene); !reason.empty())
      options.warn(concat(input, ": --", flag.definition->name, " does nothing, since ", reason));
}

}  // namespace raykiln
