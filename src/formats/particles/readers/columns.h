// Gives a frame's columns the names and the units that trajectory.h promises.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/particles/trajectory.h"

namespace raykiln {

// Replaces the label of each index, and merges those that become equal.
void relabel(Column& column, const std::function<std::string_view(size_t)>& replacement);

// Gives each label of the element column its symbol, which may be empty. Labels that say more stay as the type.
void assign_elements(ParticleFrame& frame, const std::vector<std::string_view>& symbols);

// Finds the elements that the labels name, the radius and the colour under their usual names, and adds the length of
// each vector whose parts are called NAME_x, NAME_y and NAME_z. `white` is what colours run up to; 0 tells 1 from 255
// by the values.
void standardize_columns(ParticleFrame& frame, double white = 0);

}  // namespace raykiln
