// The JSON scene format, which docs/scene-format.md describes.
#pragma once

#include "formats/json/objects.h"
#include "scene/settings.h"

namespace raykiln {

// The defaults, changed by the file's render block.
Settings read_settings(const Node& root);

// Fills a recipe whose up axis is set.
void read_scene(const Node& root, const ObjectSettings& settings, SceneRecipe& recipe);

}  // namespace raykiln
