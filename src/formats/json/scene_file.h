// The JSON scene format, which docs/scene-format.md describes.
#pragma once

#include "formats/json/node.h"
#include "formats/model_library.h"
#include "scene/settings.h"

namespace raykiln {

// The defaults, changed by the file's render block.
Settings read_settings(const Node& root);

Scene read_scene(const Node& root, const Settings& settings, ModelLibrary& models);

}  // namespace raykiln
