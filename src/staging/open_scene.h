// Reading an input as far as it is the same for all frames.
#pragma once

#include "staging/load.h"
#include "staging/scene_recipe.h"

namespace raykiln {

struct OpenScene {
  // `name` is a file, or a pattern of model or particle files. `context` hears of the files that it links to.
  OpenScene(const std::filesystem::path& name, const LoadOptions& options, const ReadContext& context);
  OpenScene(const std::filesystem::path& name, const LoadOptions& options) : OpenScene(name, options, {options.warn}) {}

  SceneRecipe recipe;
  Settings settings;
  std::shared_ptr<const Background> background;
  bool is_bare_model = false;
  bool takes_material = false;  // --material has something to apply to
  bool has_automatic_lighting = false;
  bool background_may_go = false;  // it is only there in case the scene's own lights fail
};

}  // namespace raykiln
