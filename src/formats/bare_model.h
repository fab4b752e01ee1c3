// A model file that is rendered by itself stands for a small JSON scene. `raykiln init` prints it.
#pragma once

#include <string>

#include "formats/file_format.h"

namespace raykiln {

// `up` overrides the model's own up axis.
std::string bare_model_scene(const std::filesystem::path& path, const FileFormat& format, const Scene& model,
                             std::optional<UpAxis> up);

}  // namespace raykiln
