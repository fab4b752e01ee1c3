// Carries out --view-along.
#pragma once

#include "staging/scene_recipe.h"

namespace raykiln {

// The edges of the first crystal's cell in the world; or else the axes of the first file, or those of the world.
struct SubjectAxes {
  Transform edges;
  bool are_of_a_lattice = false;
};
SubjectAxes subject_axes(SceneRecipe& recipe, uint32_t frame);

// Sets the view's stance, if a direction is asked for.
void choose_stance(SceneRecipe& recipe, Settings& settings);

// Turns the studio, which is laid out for the usual view, along with the camera.
void turn_studio(Background& studio, const ViewAxes& stance, UpAxis up);

}  // namespace raykiln
