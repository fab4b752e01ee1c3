// The columns that are worked out when the settings name them.
#pragma once

#include "scene/particle_settings.h"
#include "staging/figure/atoms.h"

namespace raykiln {

// "molecule" counts from 1, and "structure" is helix, sheet, coil, nucleic or base. A file's own column of that name
// stays.
void add_derived_column(std::string_view name, Atoms& atoms);
constexpr std::array<std::string_view, 2> derived_column_names{"molecule", "structure"};
bool mentions_derived_column(const Selection& selection);

// The three columns that --arrows means. Throws BadValue.
std::array<const Column*, 3> vector_columns(const ParticleFrame& frame, const std::string& name);

// The name under which add_vector_length puts it.
std::string length_column_name(const std::string& vector);
void add_vector_length(const std::string& vector, Atoms& atoms);

}  // namespace raykiln
