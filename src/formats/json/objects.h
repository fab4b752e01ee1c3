#pragma once

#include "formats/json/node.h"
#include "staging/scene_recipe.h"

namespace raykiln {

// The options that decide what becomes of an object's file.
struct ObjectSettings {
  SequenceSettings sequence;
  Settings defaults, overrides;  // of the render block and of the flags, between which an object's keys count
};

// Adds the `materials` and `objects` of a scene file to the recipe.
void read_objects(const Node& root, const ObjectSettings& settings, SceneRecipe& recipe);

}  // namespace raykiln
