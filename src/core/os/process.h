// The surroundings that the process was started in.
#pragma once

#include <string>

namespace raykiln {

// Empty when it is not set.
std::string environment_variable(const char* name);

// Leaves a variable that is set as it is.
void set_default_variable(const char* name, const std::string& value);

bool standard_error_is_terminal();

}  // namespace raykiln
