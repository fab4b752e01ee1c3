// Gives a frame's columns the names and the units that trajectory.h promises.
#pragma once

#include <functional>
#include <string>

#include "formats/particles/trajectory.h"

namespace raykiln {

// Replaces each label, and merges those that become equal.
void relabel(Column& column, const std::function<std::string(const std::string&)>& replacement);

// Finds the element, the radius and the colour under their usual names, and adds the length of each vector whose
// parts are called NAME_x, NAME_y and NAME_z. `white` is what colours run up to; 0 tells 1 from 255 by the values.
void standardize_columns(ParticleFrame& frame, double white = 0);

}  // namespace raykiln
