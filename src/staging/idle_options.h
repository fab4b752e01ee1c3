// A flag that has no effect on its input says so.
#pragma once

#include "staging/open_scene.h"

namespace raykiln {

void warn_of_idle_options(const std::string& input, const LoadOptions& options, OpenScene& opened, const Scene& scene);

}  // namespace raykiln
