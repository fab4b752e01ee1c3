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

// Adds the element column from the names of the atoms, each within its residue, unless none names an element.
void add_elements_from_names(ParticleFrame& frame);

// For each vector whose parts are called NAME_x, NAME_y and NAME_z, adds its length as NAME.
void add_vector_lengths(ParticleFrame& frame);

// Finds the elements that the labels name, the radius and the colour under their usual names, and adds the lengths of
// vectors. `white` is what colours run up to; with 0, their values choose 1, 255 or 65535.
void standardize_columns(ParticleFrame& frame, double white = 0);

}  // namespace raykiln
