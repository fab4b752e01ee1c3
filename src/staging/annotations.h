// Lays out what --annotate asks for, each in a corner of the picture.
#pragma once

#include "scene/overlay.h"
#include "staging/view_direction.h"

namespace raykiln {

// What is the same in all frames.
struct Captions {
  std::vector<Legend> legends;
  SubjectAxes axes;
  bool names_edges = false;  // a, b and c rather than x, y and z
  double unit = 1;           // a length of the file, in the world
  bool is_in_angstroms = false;
};
Captions captions_of(SceneRecipe& recipe, uint32_t frame);

// As in "50 ps", where a file tells.
std::string moment_of(SceneRecipe& recipe, uint32_t frame);

// The share of the picture's width, from the left, that the subject should stay out of.
double room_for_legends(const Captions& captions, const Settings& settings);

// A scale bar holds at the distance of what the camera looks at.
Overlay lay_out_annotations(const Captions& captions, const std::string& moment, const Camera& camera,
                            const Settings& settings);

}  // namespace raykiln
