// The surroundings that the process was started in.
#pragma once

#include <string>
#include <vector>

namespace raykiln {

// As a Unix shell would pass them: a wildcard outside quotes has been replaced by the files that it matches.
std::vector<std::string> expanded_arguments(int argc, const char* const* argv);

// Standard input and output then carry bytes as they are, and a console shows UTF-8 and obeys escape codes.
void prepare_standard_streams();

// Empty when it is not set.
std::string environment_variable(const char* name);

// Leaves a variable that is set as it is.
void set_default_variable(const char* name, const std::string& value);

bool standard_error_is_terminal();

}  // namespace raykiln
