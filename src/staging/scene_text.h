// What `raykiln init` prints.
#pragma once

#include "staging/load.h"

namespace raykiln {

// The JSON scene that renders as the file does with these flags.
std::string scene_text(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace raykiln
