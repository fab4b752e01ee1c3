// Reading an input as far as it is the same for all frames.
#pragma once

#include "staging/load.h"
#include "staging/scene_recipe.h"

namespace raykiln {

struct OpenScene {
  // `name` is a file, or a pattern of model or particle files.
  OpenScene(const std::filesystem::path& name, const LoadOptions& options);

  SceneRecipe recipe;
  Settings settings;
};

// The JSON text that the input is, or that it stands for.
std::string scene_text(const std::filesystem::path& name, const LoadOptions& options, FileLibrary& files);

}  // namespace raykiln
