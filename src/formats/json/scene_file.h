// The JSON scene format, which docs/reference/scene-format.md describes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/document.h"

namespace raykiln {

Document read_json_scene(const std::filesystem::path& path, const SceneChanges& changes, const ReadContext& context);

// Of a scene that is in no file. `path` names it in messages, and its links start from that folder.
Document read_json_tree(nlohmann::json tree, const std::filesystem::path& path, const SceneChanges& changes,
                        ReadContext context);

}  // namespace raykiln
