#include "core/os/process.h"

#include <unistd.h>

#include <cstdlib>

namespace raykiln {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void set_default_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 0); }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace raykiln
