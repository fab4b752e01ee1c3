// A model, particle, voxel or grid file that is rendered by itself stands for a small JSON scene. `raykiln init` prints
// it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "staging/file_library.h"

namespace raykiln {

// `name` is a file or a pattern, `format` is the one that the user chose if any, and `flagged` has only the flags.
nlohmann::ordered_json bare_file_scene(const std::filesystem::path& name, const FileFormat* format,
                                       const Settings& flagged, FileLibrary& files);

}  // namespace raykiln
