#include <cstdlib>

#include "core/os/process.h"

namespace raykiln {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace raykiln
