#include "core/os/process.h"

#include <unistd.h>

#include <cstdlib>

namespace raykiln {

std::vector<std::string> expanded_arguments(int argc, const char* const* argv) { return {argv, argv + argc}; }

void prepare_standard_streams() {}

void set_default_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 0); }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace raykiln
