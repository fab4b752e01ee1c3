// From where a crystal or a molecule is seen.
#pragma once

#include "scene/camera.h"
#include "staging/figure/figure.h"

namespace raykiln {

// The direction [hkl] points at the viewer. c is upright, or else a runs to the right. `edges` are in the world.
ViewAxes stance_along(Vec3 indices, const Transform& edges);

// Into a ligand's pocket, or at the broad side of a molecule, whose length then runs across the picture. Empty for what
// has no better side.
std::optional<ViewAxes> best_stance(const Figure::Outline& outline, const Transform& transform);

}  // namespace raykiln
